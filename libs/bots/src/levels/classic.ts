import { type Card, type Foundation, itemAt, type LayoutView, type PlayCommand } from '@nertz/domain';
import { codeOf, stepsBetween } from '../position/codes.js';
import type { Choice, Policy } from '../strategy.js';
import { arranger, type Work } from './arrangements.js';
import { buildOf, jokerBridgeOf, playOf, spaceMoveOf } from './openings.js';

const MOST_SHIFTS = 2;

function lowestPlay(
  work: Work,
  waste: Card | null,
  foundations: readonly Foundation[],
  layout: LayoutView,
): PlayCommand | null {
  let best = playOf(waste, foundations, layout);
  for (const pile of work) {
    const play = playOf(pile.at(-1), foundations, layout);
    if (play !== null && (best === null || codeOf(play.card) <= codeOf(best.card))) best = play;
  }
  return best;
}

/** How many more cards would have to go on the waste card before it took the Nertz card or a whole work pile. */
function stepsToUse({ nertz, waste, work }: LayoutView): number {
  const base = codeOf(waste.top);
  return work.reduce(
    (fewest, pile) => Math.min(fewest, stepsBetween(codeOf(pile[0]), base)),
    stepsBetween(codeOf(nertz.top), base),
  );
}

/**
 * The classic advice: the Nertz pile first, spaces for Nertz cards alone, low cards fast, and no time spent on
 * a waste card that leads nowhere until the stock has stopped giving.
 */
export function classicPolicy(): Policy {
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
    for (const { work: piles, first } of arrange(work)) {
      if (first !== null && (nertzMove(piles) ?? lowestPlay(piles, null, foundations, layout))) return first;
    }
    const steps = stalled ? 0 : stepsToUse(layout);
    if (steps > 0) return steps < Infinity ? buildOf(waste.top, work) : null;
    for (const { work: piles, first } of arrange(work)) {
      const build = buildOf(waste.top, piles);
      if (build !== null) return first ?? build;
    }
    return null;
  };
}
