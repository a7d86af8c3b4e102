import { attendeesOf, isFull, placeOf, playersOf, seatingOf, stillPlaying } from '../places.js';
import type { State } from '../state.js';
import { isOver, type Seating, type View } from '../view.js';
import type { Draft } from './draft.js';
import { deal, endMatch } from './hand.js';

function isLobbyReady(view: View): boolean {
  // A user's own bot is always ready, but must be there to play.
  return (
    isFull(view) &&
    playersOf(view).every(
      ({ ready, present, bot, resigned }) => resigned || (ready && (present || bot !== null)),
    )
  );
}

/** Whether the next hand can be dealt without anyone's order: no place is open, and no latecomer is on their way. */
export const mayDeal = ({ view, record, attendance }: State): boolean =>
  isFull(view) && (record.edition < 3 || attendance.latecomers.length === 0);

const isNextHandAgreed = (state: State): boolean =>
  mayDeal(state) && playersOf(state.view).every(({ ready, present }) => ready || !present);

export function startMatch(draft: Draft, seats: readonly Seating[]): void {
  draft.emit({ type: 'MatchStarted', rules: draft.view.rules, seats });
  deal(draft);
}

/** @param by A player who ends the host's pause. */
export function resume(draft: Draft, by?: string): void {
  const { result, rules } = draft.view;
  const startsAt = result === null ? draft.stamp + rules.countdownMs : null;
  draft.emit({ type: 'MatchResumed', startsAt, ...(by !== undefined && { by }) });
}

function callStandIn(draft: Draft): boolean {
  const level = draft.view.rules.standIn;
  const due = draft.state.attendance.standInsDue.find(({ dueAt }) => dueAt <= draft.stamp);
  const place = due === undefined ? null : placeOf(draft.view, due.playerId);
  if (due === undefined || place === null || level === 'none') return false;
  draft.emit({ type: 'StandInStarted', seat: place.seat, playerId: due.playerId, level });
  return true;
}

function step(draft: Draft): void {
  const { view } = draft;
  if (view.status === 'lobby') {
    if (isLobbyReady(view)) startMatch(draft, seatingOf(view));
    return;
  }
  const players = stillPlaying(view);
  if (players.length >= 2 && players.every(({ offersEnd }) => offersEnd)) return endMatch(draft, 'agreed');
  const attendees = attendeesOf(view);
  // An open place waits for a latecomer, so the bots beside it are not a table of bots alone.
  const botsAlone = attendees.length === 0 && isFull(view);
  if (botsAlone && playersOf(view).some(({ resigned }) => resigned)) return endMatch(draft, 'abandoned');
  const deserted = !botsAlone && !attendees.some(({ present }) => present);
  if (view.status === 'paused') {
    if (view.pausedBy === 'empty' && !deserted) resume(draft);
  } else if (deserted) draft.emit({ type: 'MatchPaused', by: 'empty' });
  else if (!callStandIn(draft) && view.status === 'between' && isNextHandAgreed(draft.state)) deal(draft);
}

/** Draws every consequence of who is at the table: starts, deals, stand-ins, pauses and resumptions. */
export function settle(draft: Draft): void {
  let seq = -1;
  while (draft.view.seq !== seq && !isOver(draft.view)) {
    seq = draft.view.seq;
    step(draft);
  }
}
