import { itemAt } from './item-at.js';
import { isFasterThanHands, moveCountOf } from './move-counts.js';
import { controllerOf, ORIGINS } from './origin.js';
import { isAtHostsSeat, type Participant } from './participants.js';
import { placeOf } from './places.js';
import { unratedReason } from './rated.js';
import { totalsOf } from './scoring.js';
import type { State } from './state.js';
import { isOver } from './view.js';

export const OUTCOMES = ['no_show', 'removed', 'gave_up', 'void', 'won', 'lost'] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** How a match ended for one account. */
export interface Result {
  readonly playerId: string;
  readonly seat: number;
  readonly total: number;
  /** The seat's total, less the mean of the other seats'. */
  readonly lead: number;
  readonly rank: number | null;
  readonly outcome: Outcome;
  /** Why this player can gain no rating; null if they can. */
  readonly unratedReason: string | null;
  /** A person's account played faster than hands can. */
  readonly tooFast: boolean;
}

const MAX_STOPS = 3;
export const STOPPED_TOO_OFTEN = `The player's seat stopped play more than ${MAX_STOPS} times in one hand.`;

export const UNRATED_BY_OPERATOR = 'The operator has unrated the match.';

const NO_GAIN: Partial<Record<Outcome, string>> = {
  no_show: 'The player never came to the table.',
  removed: 'The place was given away before the end.',
  gave_up: 'A player who gives up cannot gain.',
};

function gaveUp(one: Participant, { view, moveCounts, participation }: State): boolean {
  const { own, byStandIn } = moveCountOf(moveCounts, one.id);
  if (one.resigned || one.replaced !== null || byStandIn > own) return true;
  const abandoned = view.endReason === 'abandoned';
  const cutShort = view.endReason === 'host' || (abandoned && participation.endedInPause);
  const atHostsSeat = isAtHostsSeat(one, participation.participants, controllerOf(view));
  if (cutShort && atHostsSeat) return true;
  const blameless = one.absence?.reason === 'reload' || (one.absence?.during === 'pause' && !atHostsSeat);
  return abandoned && !blameless && placeOf(view, one.id)?.player.present === false;
}

/** The outcome of an account that did not see the match through; null for one that did. */
function exitOf(one: Participant, state: State): Outcome | null {
  if (one.firstPresent === null) return 'no_show';
  if (one.replaced?.blameless) return 'removed';
  if (one.excused) return 'void';
  return gaveUp(one, state) ? 'gave_up' : null;
}

/** Somebody at the seat saw the match through, or was driven from it by another's stall. */
const hasStayed = (seat: number, state: State): boolean =>
  state.participation.participants.some(
    (one) =>
      one.seat === seat &&
      one.replaced === null &&
      (one.bot !== null || (exitOf(one, state) ?? 'void') === 'void'),
  );

function placingOf(one: Participant, state: State): Pick<Result, 'outcome' | 'rank'> {
  const totals = one.replaced?.totals ?? totalsOf(state.view);
  const above = [...totals.keys()].filter((seat) => itemAt(totals, seat) > itemAt(totals, one.seat));
  const exit = exitOf(one, state);
  if (exit === 'removed') return { outcome: exit, rank: above.length + 1 };
  if (exit === 'gave_up') return { outcome: exit, rank: totals.length };
  if (exit !== null) return { outcome: exit, rank: null };
  if (state.record.handsPlayed === 0 || state.view.endReason === 'abandoned')
    return { outcome: 'void', rank: null };
  const rank = above.filter((seat) => hasStayed(seat, state)).length + 1;
  return { outcome: rank === 1 ? 'won' : 'lost', rank };
}

/** Why beating a house bot counts for nothing in this match; null if it counts. */
export function botsUncountedReason({ view, participation }: State): string | null {
  if (view.endReason !== 'target' && view.endReason !== 'maxHands')
    return 'The match was ended early, so beating a house bot counts for nothing.';
  // A bot does nothing while play is stopped, and a person can study the cards.
  return participation.stops.mostInAHand > MAX_STOPS
    ? `Play was stopped more than ${MAX_STOPS} times in one hand, so beating a house bot counts for nothing.`
    : null;
}

/** Why a match that is over can raise nobody's rating; null if it may. */
export const uncountedReason = (state: State): string | null =>
  unratedReason(state) ?? (state.moveCounts.some(({ own }) => own > 0) ? null : 'No player made a move.');

function voidReason({ excused }: Participant, { view }: State): string {
  if (view.endReason === 'abandoned') return 'The match was abandoned.';
  return excused ? 'The player left a match that somebody else had stalled.' : 'No hand was finished.';
}

function noGainReason(one: Participant, outcome: Outcome, state: State): string | null {
  const stoppedTooOften = one.stops.mostInAHand > MAX_STOPS;
  // A kind of match that is never rated has ranks of its own, for which this is the reason that matters.
  if (stoppedTooOften && ORIGINS[state.record.origin.kind].unratedReason !== null) return STOPPED_TOO_OFTEN;
  const reason = uncountedReason(state) ?? (outcome === 'void' ? voidReason(one, state) : NO_GAIN[outcome]);
  if (reason !== undefined) return reason;
  if (one.firstPresent !== 1) return 'The player missed the first hand.';
  if (one.latecomer) return 'Somebody else played some hands at this place.';
  if (stoppedTooOften) return STOPPED_TOO_OFTEN;
  const { participants } = state.participation;
  if (participants.some(({ seat, bot, dealt }) => seat === one.seat && bot !== null && dealt !== null))
    return 'A house bot played as the partner.';
  const rivals = participants.filter(({ seat, latecomer }) => seat !== one.seat && !latecomer);
  if (rivals.some((rival) => rival.bot === null && placingOf(rival, state).rank !== null)) return null;
  const hasBot = rivals.some(({ bot, replaced }) => bot !== null && replaced === null);
  return hasBot ? botsUncountedReason(state) : 'No rival played the match through.';
}

/** A row for every account that held a place after the lobby; none until the match is over. Every outcome comes from here. */
export function resultsOf(state: State): Result[] {
  if (!isOver(state.view)) return [];
  const accounts = state.participation.participants.filter(({ bot }) => bot === null);
  return accounts.map((one) => {
    const totals = one.replaced?.totals ?? totalsOf(state.view);
    const total = itemAt(totals, one.seat);
    const others = totals.reduce((sum, each) => sum + each, 0) - total;
    const { rank, outcome } = placingOf(one, state);
    return {
      playerId: one.id,
      seat: one.seat,
      total,
      lead: total - others / (totals.length - 1),
      rank,
      outcome,
      unratedReason: noGainReason(one, outcome, state),
      tooFast: one.kind === 'human' && isFasterThanHands(moveCountOf(state.moveCounts, one.id)),
    };
  });
}
