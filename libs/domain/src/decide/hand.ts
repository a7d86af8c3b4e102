import { dealHand } from '../deal.js';
import type { ResetReason } from '../events.js';
import { placeOf } from '../places.js';
import { MAX_FRUITLESS_RESETS, MAX_HAND_EVENTS } from '../rules.js';
import { endAfterHand, leadersOf, scoreHand, totalsOf } from '../scoring.js';
import { isBlocked, isStuck } from '../stuck.js';
import { type EndReason, isOver, type StopReason } from '../view.js';
import type { Draft } from './draft.js';

export function deal(draft: Draft): void {
  const { rules, seats } = draft.view;
  const hand = draft.view.hand + 1;
  const { seed, givenDeals } = draft.state.record;
  const given = givenDeals[hand - 1];
  const layouts = given?.length === seats.length ? given : dealHand(seed, hand, rules, seats);
  draft.emit({ type: 'HandDealt', hand, startsAt: draft.stamp + rules.countdownMs, layouts });
  settleHand(draft);
}

export function endMatch(draft: Draft, reason: EndReason): void {
  const { view, record } = draft.state;
  const winners = reason === 'abandoned' || record.handsPlayed === 0 ? [] : leadersOf(view);
  draft.emit({ type: 'MatchEnded', reason, winners, totals: totalsOf(view), seed: record.seed });
}

/** Scores the hand. Without a caller it is blocked. */
export function endHand(draft: Draft, caller: number | null, stoppedBy?: StopReason): void {
  const { view, attendance } = draft.state;
  const reason = caller === null ? 'blocked' : 'called';
  const scores = scoreHand(view, caller);
  draft.emit({ type: 'HandEnded', hand: view.hand, reason, caller, scores, ...(stoppedBy && { stoppedBy }) });
  const end = endAfterHand(draft.view);
  if (end !== null) return endMatch(draft, end);
  // Nobody could have acted in a hand that was blocked as dealt.
  if (draft.stamp <= (view.startsAt ?? 0)) return;
  for (const playerId of attendance.silent) {
    const place = placeOf(view, playerId);
    if (place !== null) draft.emit({ type: 'PlayerLeft', seat: place.seat, playerId, reason: 'idle' });
  }
}

/** Ends a hand that cannot go on. A seat that has emptied its Nertz pile counts as the caller. */
function stopHand(draft: Draft, reason: StopReason): void {
  const { hand, record } = draft.state;
  endHand(draft, hand.firstEmptied, record.edition >= 3 ? reason : undefined);
}

/** Ends a match at its time limit. The hand in play is scored as it lies, so that nobody gains by stalling. */
export function endForTime(draft: Draft): void {
  const { status, startsAt } = draft.view;
  if (status === 'playing' && draft.stamp > (startsAt ?? 0)) stopHand(draft, 'time');
  if (!isOver(draft.view)) endMatch(draft, 'time');
}

export function reset(draft: Draft, reason: ResetReason): void {
  if (draft.state.hand.resetsSinceProgress >= MAX_FRUITLESS_RESETS) stopHand(draft, reason);
  else draft.emit({ type: 'StocksReset', reason });
}

/** Resets or ends the hand in play for as long as the cards or the votes call for it. */
export function settleHand(draft: Draft): void {
  while (draft.view.status === 'playing') {
    const { state, view } = draft;
    if (view.seq - state.hand.dealtSeq >= MAX_HAND_EVENTS) stopHand(draft, 'length');
    else if (isStuck(state)) {
      if (isBlocked(state)) stopHand(draft, 'cards');
      else reset(draft, 'stuck');
    } else if (view.seats.every(({ players }) => players.every(({ vote }) => vote))) reset(draft, 'agreed');
    else return;
  }
}
