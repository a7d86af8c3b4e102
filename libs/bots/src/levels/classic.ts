import {
  buildsOn,
  type Card,
  faceOf,
  type Foundation,
  isJoker,
  itemAt,
  type LaidCard,
  type LayoutView,
  type PlayCommand,
  rankOf,
} from '@nertz/domain';
import type { Choice, Mind } from '../strategy.js';
import { arranger, type Work } from './arrangements.js';
import { buildOf, jokerBridgeOf, playOf, spaceMoveOf } from './openings.js';

const MOST_SHIFTS = 2;

const rankPlayed = ({ card, as }: PlayCommand): number =>
  isJoker(card) ? (as ? rankOf(as) : 0) : rankOf(card);

function lowestPlay(
  work: Work,
  waste: Card | null,
  foundations: readonly Foundation[],
  layout: LayoutView,
): PlayCommand | null {
  let best: PlayCommand | null = null;
  for (let index = 0; index <= work.length; index++) {
    const play = playOf(index < work.length ? work[index]?.at(-1) : waste, foundations, layout);
    if (play !== null && (best === null || rankPlayed(play) < rankPlayed(best))) best = play;
  }
  return best;
}

/** Whether a waste card, once in the work piles, would take the Nertz card or a whole other pile. */
function bridges(card: Card | null, { nertz, work }: LayoutView): boolean {
  if (card === null || isJoker(card)) return false;
  const takes = (laid: LaidCard | null | undefined): boolean => {
    const face = laid ? faceOf(laid) : null;
    return face !== null && buildsOn(face, card);
  };
  return takes(nertz.top) || work.some((pile) => takes(pile[0]));
}

/**
 * The classic advice: the Nertz pile first, spaces for Nertz cards alone, low cards fast, and no time spent on
 * a waste card that leads nowhere until the stock has stopped giving.
 */
export function classicMind(): Mind {
  const arrange = arranger(MOST_SHIFTS);
  return ({ view, seat, stalled }): Choice | null => {
    const { foundations, rules } = view;
    const layout = itemAt(view.seats, seat);
    const { nertz, waste, work } = layout;
    if (nertz.count === 0) return { type: 'call' };
    const nertzMove = (piles: Work): Choice | null =>
      buildOf(nertz.top, piles) ?? spaceMoveOf(nertz.top, piles, rules.slideUnder);
    const direct =
      playOf(nertz.top, foundations, layout) ??
      nertzMove(work) ??
      jokerBridgeOf(waste.top, nertz.top, work) ??
      lowestPlay(work, waste.top, foundations, layout);
    if (direct !== null) return direct;
    const wasteWanted = stalled || bridges(waste.top, layout);
    for (const { work: piles, first } of arrange(work)) {
      if (first !== null && (nertzMove(piles) ?? lowestPlay(piles, null, foundations, layout))) return first;
    }
    for (const { work: piles, first } of wasteWanted ? arrange(work) : []) {
      const build = buildOf(waste.top, piles);
      if (build !== null) return first ?? build;
    }
    return null;
  };
}
