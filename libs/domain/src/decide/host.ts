import type { HostControl, MatchChanges, Notice, SeatPlan } from '../inputs.js';
import { controllerOf, ORIGINS } from '../origin.js';
import { isFull, playersOf, seatingOf, stillPlaying } from '../places.js';
import { type Refusal, refuse } from '../refusal.js';
import { changedRules, MIN_SEATS, overrideRules, PRESETS, type Rules } from '../rules.js';
import { isOver, type MatchDetails, type Seating, type View } from '../view.js';
import { mayResumeFrom, mayStartFrom } from '../waits.js';
import type { Draft } from './draft.js';
import { checkGivenDeal } from './given-deal.js';
import { deal, endMatch } from './hand.js';
import { checkArrangement, isRearranged, SeatPlanner, takenSeats } from './seating.js';
import { resume, startMatch } from './settle.js';

const differ = (one: unknown, other: unknown): boolean => JSON.stringify(one) !== JSON.stringify(other);

const plannerFor = ({ view, state }: Draft): SeatPlanner =>
  new SeatPlanner(view.hostId, state.record.lastBot, seatingOf(view));

const checkDeal = ({ view, state }: Draft, rules: Rules, seats: readonly Seating[]): Refusal | undefined =>
  view.status === 'lobby' ? checkGivenDeal(state.record.deal, rules, seats) : undefined;

const handicapsOf = (seats: readonly Seating[]): unknown[] =>
  seats.flatMap(({ players, nertzPileSize }) =>
    nertzPileSize === null ? [] : [[players.map(({ id }) => id), nertzPileSize]],
  );

/** Whether these seats change a handicap that somebody has said they are ready for. */
const unsettles = ({ view, state }: Draft, seats: readonly Seating[]): boolean =>
  state.record.edition >= 3 &&
  differ(handicapsOf(view.seats), handicapsOf(seats)) &&
  playersOf(view).some(({ kind, ready }) => kind === 'human' && ready);

/** Sets the seats and the rules together, or refuses both. */
function arrange(
  draft: Draft,
  seats: readonly Seating[],
  { preset, rules }: Pick<View, 'preset' | 'rules'> = draft.view,
): Refusal | undefined {
  const { view } = draft;
  const newRules = preset !== view.preset || changedRules(view.rules, rules).length > 0;
  if (newRules && view.status !== 'lobby') {
    return refuse('wrong_status', 'The rules change only in the lobby.', { field: 'rules' });
  }
  const refusal = checkArrangement(draft.state, seats) ?? checkDeal(draft, rules, seats);
  if (refusal !== undefined) return refusal;
  // A handicap is announced as a rule is, since every released client knows that this event clears `ready`.
  const newTerms = newRules || unsettles(draft, seats);
  if (isRearranged(view, seats)) draft.emit({ type: 'SeatsChanged', seats });
  if (newTerms) draft.emit({ type: 'RulesChanged', preset, rules });
  return undefined;
}

export function editDetails(draft: Draft, changes: Partial<MatchDetails>): void {
  const { view } = draft;
  const { title = view.title, tags = view.tags, visibility = view.visibility } = changes;
  if (differ([title, tags, visibility], [view.title, view.tags, view.visibility]))
    draft.emit({ type: 'MatchEdited', title, tags, visibility });
}

function edit(draft: Draft, changes: MatchChanges): Refusal | undefined {
  const { view } = draft;
  const { preset = view.preset } = changes;
  const rules = overrideRules(changes.preset === undefined ? view.rules : PRESETS[preset], changes.rules);
  const planner = plannerFor(draft);
  const seats = changes.seats?.map((plan, seat) => planner.seat(plan, seat));
  const refusal = arrange(draft, seats ?? seatingOf(view), { preset, rules });
  if (refusal === undefined) editDetails(draft, changes);
  return refusal;
}

function setSeat(draft: Draft, seat: number, plan: SeatPlan | null): Refusal | undefined {
  const seats = seatingOf(draft.view);
  if (seat > seats.length || (seat === seats.length && plan === null)) {
    return refuse('not_found', `Seats count from 0 to ${seats.length - 1}.`, { field: 'seat' });
  }
  const replacement = plan === null ? [] : [plannerFor(draft).seat(plan, seat)];
  return arrange(draft, seats.toSpliced(seat, 1, ...replacement));
}

function start(draft: Draft): Refusal | undefined {
  const { view } = draft;
  if (view.status === 'lobby') {
    const seats = takenSeats(view);
    if (seats.length < MIN_SEATS) return refuse('place_open', `A match needs ${MIN_SEATS} taken seats.`);
    if (checkDeal(draft, view.rules, seats)) return refuse('place_open', 'This deal needs every seat taken.');
    startMatch(draft, seats);
    return undefined;
  }
  if (view.status !== 'between') return refuse('wrong_status', `The match is ${view.status}.`);
  if (!isFull(view)) return refuse('place_open', 'Fill every place before the next deal.');
  deal(draft);
  return undefined;
}

const NOT_HOST = refuse('not_host', 'Only the host can do that.');
const MAY_NOT_RESUME = refuse(
  'not_host',
  'Only the host can resume, unless a seated host has resigned, or has paused for two minutes and all the others are here.',
);
const MAY_NOT_START = refuse(
  'not_host',
  'Only the host can start, unless a seated host has resigned or been away for two minutes, or you are ready and the hand ended two minutes ago.',
);

/** What the other players may do, so that a host cannot trap them. */
function overrule(draft: Draft, by: string, { type }: HostControl): Refusal | undefined {
  const { view, stamp } = draft;
  if (isOver(view) || !stillPlaying(view).some(({ id }) => id === by)) return NOT_HOST;
  if (type === 'start') return stamp >= mayStartFrom(view, by) ? start(draft) : MAY_NOT_START;
  if (type !== 'resume') return NOT_HOST;
  // Another player was quicker.
  if (!view.waits.hostMayPause) return undefined;
  if (stamp < mayResumeFrom(view, by)) return MAY_NOT_RESUME;
  resume(draft, by);
  return undefined;
}

function pause(draft: Draft): Refusal | undefined {
  const { pausedBy, waits } = draft.view;
  if (!waits.hostMayPause)
    return refuse('wrong_status', 'A player ended your pause, so you cannot pause again in this hand.');
  if (pausedBy !== 'host') draft.emit({ type: 'MatchPaused', by: 'host' });
  return undefined;
}

export function decideControl(
  draft: Draft,
  { by, control, ifSeq }: Extract<Notice, { type: 'host' }>,
): Refusal | undefined {
  const { view, record } = draft.state;
  if (!ORIGINS[record.origin.kind].controls.includes(control.type)) return NOT_HOST;
  if (record.seatsSeq > (ifSeq ?? Infinity)) {
    return refuse('stale', `The seats have changed since event ${ifSeq}. Look at them again.`, {
      field: 'ifSeq',
    });
  }
  if (by !== controllerOf(view)) return overrule(draft, by, control);
  if (isOver(view)) return control.type === 'end' ? undefined : refuse('wrong_status', 'The match is over.');
  switch (control.type) {
    case 'edit':
      return edit(draft, control.changes);
    case 'setSeat':
      return setSeat(draft, control.seat, control.plan);
    case 'start':
      return start(draft);
    case 'end':
      endMatch(draft, 'host');
      return undefined;
    case 'pause':
    case 'resume':
      if (view.status === 'lobby') return refuse('wrong_status', 'The match has not started.');
      if (control.type === 'pause') return pause(draft);
      if (view.pausedBy === 'host') resume(draft);
      return undefined;
  }
}
