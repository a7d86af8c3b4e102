import { type Account, isRefusal, type Refusal, refuse } from '@nertz/domain';
import type { Settings, TableResult, TournamentEvent, TournamentEventBody } from './events.js';
import {
  currentEntrants,
  entrantOf,
  foldTournament,
  isEnded,
  type Step,
  type TournamentState,
  withEvent,
} from './state.js';

export const MAX_ENTRANTS = 256;
export const MAX_ENTRIES_EACH = 10;
/** Past this a log takes no entries, and past twice this no edits, so that it cannot grow slow to read. */
export const MAX_TOURNAMENT_EVENTS = 5000;

type Control =
  | { readonly type: 'edit'; readonly changes: Partial<Settings> }
  | { readonly type: 'handicap'; readonly playerId: string; readonly nertzPileSize: number | null }
  | { readonly type: 'start' | 'pause' | 'resume' | 'end' };

export type TournamentInput =
  | { readonly type: 'enter'; readonly account: Pick<Account, 'id' | 'kind'> }
  | { readonly type: 'withdraw'; readonly by: string; readonly playerId: string }
  | (Control & { readonly by: string })
  | { readonly type: 'tableEnded'; readonly matchId: string; readonly results: readonly TableResult[] };

/** Null for an input that changes nothing. */
type Outcome = TournamentEventBody | Refusal | null;

const NOT_ORGANISER = refuse('not_host', 'Only the organiser can do that.');
const NOT_ENTERED = refuse('not_found', 'That player has not entered.', { field: 'playerId' });
const OPEN_AFTER_THE_START: readonly (keyof Settings)[] = ['title', 'startsAt', 'breakMs', 'rounds'];

const admits = ({ kind }: Settings, entrant: Pick<Account, 'kind'>): boolean =>
  kind === 'any' || kind === entrant.kind;

function enter(state: TournamentState, { id, kind }: Pick<Account, 'id' | 'kind'>): Outcome {
  const { standing, entries = 0 } = entrantOf(state, id) ?? {};
  if (standing === 'in') return null;
  if (entries >= MAX_ENTRIES_EACH)
    return refuse('barred', `You have entered ${MAX_ENTRIES_EACH} times, which is the most.`);
  if (state.seq >= MAX_TOURNAMENT_EVENTS)
    return refuse('tournament_full', 'The tournament has changed too often to take more entries.');
  if (standing === 'barred') return refuse('barred', 'The organiser removed you from this tournament.');
  if (!admits(state.settings, { kind }))
    return refuse('wrong_kind', `This tournament is only for ${kind === 'bot' ? 'people' : 'bots'}.`);
  if (currentEntrants(state).length >= MAX_ENTRANTS)
    return refuse('tournament_full', `The tournament is full, with ${MAX_ENTRANTS} entrants.`);
  return { type: 'Entered', playerId: id, kind };
}

function withdraw(state: TournamentState, by: string, playerId: string): Outcome {
  if (by !== playerId && by !== state.organiserId) return NOT_ORGANISER;
  const standing = entrantOf(state, playerId)?.standing;
  if (standing === undefined) return NOT_ENTERED;
  const barred = by !== playerId;
  return standing === 'in' || (barred && standing === 'withdrawn')
    ? { type: 'Withdrew', playerId, barred }
    : null;
}

function edit(state: TournamentState, changes: Partial<Settings>): Outcome {
  const before = state.settings;
  // As in a match, rules override the present ones, or those of a preset that is named with them.
  const settings = {
    ...before,
    ...changes,
    rules: { ...(changes.preset === undefined && before.rules), ...changes.rules },
  };
  const keys = (Object.keys(before) as (keyof Settings)[]).filter(
    (key) => JSON.stringify(before[key]) !== JSON.stringify(settings[key]),
  );
  const field = state.status === 'open' ? undefined : keys.find((key) => !OPEN_AFTER_THE_START.includes(key));
  if (field !== undefined)
    return refuse(
      'wrong_status',
      'Once it has started, only the title, the break and the number of rounds can change.',
      { field },
    );
  if (settings.rounds < state.rounds.length)
    return refuse('invalid', `rounds: Must be at least ${state.rounds.length}, since that many have begun.`, {
      field: 'rounds',
    });
  if (!currentEntrants(state).every((entrant) => admits(settings, entrant)))
    return refuse('wrong_kind', 'Some who have entered are of the other kind. Remove them first.', {
      field: 'kind',
    });
  return keys.length === 0 ? null : { type: 'TournamentEdited', settings };
}

function obey(state: TournamentState, control: Control): Outcome {
  switch (control.type) {
    case 'edit':
      return edit(state, control.changes);
    case 'handicap': {
      const { playerId, nertzPileSize } = control;
      const entrant = entrantOf(state, playerId);
      if (entrant?.standing !== 'in') return NOT_ENTERED;
      return entrant.nertzPileSize === nertzPileSize
        ? null
        : { type: 'HandicapSet', playerId, nertzPileSize };
    }
    case 'start':
      return state.status === 'open' ? { type: 'TournamentStarted' } : null;
    case 'pause':
    case 'resume':
      if (state.status === 'open') return refuse('wrong_status', 'The tournament has not started.');
      if (control.type === 'pause') return state.pausedAt === null ? { type: 'TournamentPaused' } : null;
      return state.pausedAt === null ? null : { type: 'TournamentResumed' };
    case 'end':
      return { type: 'TournamentEnded' };
  }
}

function outcomeOf(state: TournamentState, input: TournamentInput): Outcome {
  if (input.type === 'tableEnded') {
    const { matchId, results } = input;
    const plays = state.rounds.at(-1)?.find((table) => table.matchId === matchId)?.results === null;
    return plays && !isEnded(state) ? { type: 'TableEnded', matchId, results } : null;
  }
  if (input.type !== 'enter' && input.type !== 'withdraw' && input.by !== state.organiserId)
    return NOT_ORGANISER;
  if (isEnded(state)) return input.type === 'end' ? null : refuse('wrong_status', 'The tournament is over.');
  if (input.type === 'withdraw') return withdraw(state, input.by, input.playerId);
  if (input.type === 'enter') return enter(state, input.account);
  if (state.seq >= 2 * MAX_TOURNAMENT_EVENTS && !['start', 'resume', 'end'].includes(input.type))
    return refuse('wrong_status', 'The tournament has changed too often to be changed again.');
  return obey(state, input);
}

/** Applies the rules to one input. What then follows by itself, such as the next round, is for `advance`. */
export function decideTournament(state: TournamentState, input: TournamentInput, at: number): Step | Refusal {
  const outcome = outcomeOf(state, input);
  if (outcome === null) return { events: [], state };
  return isRefusal(outcome) ? outcome : withEvent({ events: [], state }, outcome, at);
}

export function createTournament(id: string, organiserId: string, settings: Settings, at: number): Step {
  const events: TournamentEvent[] = [{ type: 'TournamentCreated', seq: 1, at, id, organiserId, settings }];
  return { events, state: foldTournament(events) };
}
