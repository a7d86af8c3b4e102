import {
  createMatch,
  type DealtLayout,
  decide,
  type Decision,
  initialState,
  type Input,
  isCommandEvent,
  isOver,
  isRefusal,
  itemAt,
  type MatchEvent,
  type State,
} from '@nertz/domain';
import { differenceOf, shown } from './difference.js';
import { type Fault, fault, isFault } from './fault.js';
import { inputsBehind, LOOK_AHEAD, planBehind } from './inputs-behind.js';
import { timerFault, timesFault } from './timing.js';

type Log = readonly MatchEvent[];
type GivenDeals = readonly (readonly DealtLayout[])[];

const unsound = (log: Log, index: number, message: string): Fault =>
  fault('unsound', `${itemAt(log, index).type}: ${message}`, index + 1);

/** Where the log departs from the events that the rules give. The log may stop short of them. */
function departure(log: Log, decided: Log): Fault | null {
  for (const wanted of decided) {
    const index = wanted.seq - 1;
    const found = log[index];
    if (found === undefined) return null;
    if (found.type !== wanted.type) return unsound(log, index, `The rules give ${wanted.type} here.`);
    const difference = differenceOf(found, wanted);
    if (difference === null) continue;
    const giver = difference.field.startsWith('layouts') ? 'the shuffle gives' : 'the rules give';
    const message = `${difference.field} is ${shown(difference.found)}, but ${giver} ${shown(difference.wanted)}.`;
    return unsound(log, index, message);
  }
  return null;
}

function repetition(event: MatchEvent, sent: Map<string, number>): string | null {
  if (!isCommandEvent(event)) return null;
  const key = `${event.playerId} ${event.commandId}`;
  const first = sent.get(key);
  sent.set(key, event.seq);
  return first === undefined ? null : `Its command was applied before, at seq ${first}.`;
}

function attempt(log: Log, state: State, input: Input): Decision | Fault {
  const index = state.view.seq;
  const event = itemAt(log, index);
  const late = timerFault(input, event, state);
  if (late !== null) return unsound(log, index, late);
  const decision = decide(state, input, event);
  if (decision.events.length > 0) return departure(log, decision.events) ?? decision;
  const { refusal } = decision;
  return unsound(log, index, refusal ? `The rules refuse it. ${refusal.message}` : 'Nothing calls for it.');
}

/** Runs the input behind the next event. If none fits, the fault is that of the one that explains most. */
function step(log: Log, state: State, sent: Map<string, number>): Decision | Fault {
  const index = state.view.seq;
  const event = itemAt(log, index);
  if (isOver(state.view)) return unsound(log, index, 'The match is already over.');
  if (event.seq !== index + 1) {
    return fault(
      'unsound',
      `The event here has seq ${event.seq}: one is missing or out of place.`,
      index + 1,
    );
  }
  const cause = timesFault(event, state) ?? repetition(event, sent);
  if (cause !== null) return unsound(log, index, cause);
  let furthest: Fault | undefined;
  for (const input of inputsBehind(event, log.slice(index + 1, index + 1 + LOOK_AHEAD), state.view)) {
    const outcome = attempt(log, state, input);
    if (!isFault(outcome)) return outcome;
    if ((outcome.seq ?? 0) > (furthest?.seq ?? 0)) furthest = outcome;
  }
  return furthest ?? unsound(log, index, 'Nothing calls for it.');
}

/** Erasing a host blanks their edits, which then change nothing. Each is judged as if it had set some title. */
const withBlanksFilled = (log: Log): Log =>
  log.map((event) =>
    event.type === 'MatchEdited' && event.title === null && event.tags.length === 0
      ? { ...event, title: `\n${event.seq}` }
      : event,
  );

/** The match as it was created, with the events that follow from that alone. */
function creation(log: Log, givenDeals: GivenDeals): Decision | Fault {
  const created = itemAt(log, 0);
  if (created.type !== 'MatchCreated') return unsound(log, 0, 'A match begins with MatchCreated.');
  const match = createMatch(planBehind(created), created.at);
  if (isRefusal(match)) return unsound(log, 0, `The rules refuse it. ${match.message}`);
  const { commitment } = created;
  const wrong = departure(log, [{ ...itemAt(match.events, 0), commitment } as MatchEvent]);
  if (wrong !== null) return wrong;
  const start = initialState(created);
  // An input that does nothing itself draws out the start of a table of bots.
  const decision = decide(
    { ...start, record: { ...start.record, givenDeals } },
    { type: 'deadline' },
    created,
  );
  return departure(log, decision.events) ?? decision;
}

/**
 * Works out the input behind each event, runs it through the real rules, and finds the first event that differs.
 * @param givenDeals The deals, from hand 1, that are not to be derived from the seed.
 */
export function rejudge(given: Log, givenDeals: GivenDeals): Fault | null {
  const log = withBlanksFilled(given);
  const sent = new Map<string, number>();
  let outcome = creation(log, givenDeals);
  while (!isFault(outcome) && outcome.state.view.seq < log.length) {
    const { state } = outcome;
    outcome = step(log, state, sent);
  }
  return isFault(outcome) ? outcome : null;
}
