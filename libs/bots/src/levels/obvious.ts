import { itemAt } from '@nertz/domain';
import type { Choice, Policy } from '../strategy.js';
import { arranger } from './arrangements.js';
import { buildOf, playOf, spaceMoveOf } from './openings.js';

/**
 * Makes the first move that catches the eye, starting with the card just turned, and never plans.
 * Each move escapes it with the chance `overlooks`, until it is stalled and looks properly.
 */
export function obviousPolicy(overlooks: number): Policy {
  const arrange = arranger(1);
  return ({ view, seat, stalled, random }) => {
    const { foundations, rules } = view;
    const layout = itemAt(view.seats, seat);
    const { nertz, waste, work } = layout;
    if (nertz.count === 0) return { type: 'call' };
    const merge = arrange(work).find((next) => next.work.some((pile) => pile.length === 0));
    const choices: (Choice | null)[] = [
      playOf(waste.top, foundations, layout),
      playOf(nertz.top, foundations, layout),
      ...work.map((pile) => playOf(pile.at(-1), foundations, layout)),
      buildOf(waste.top, work),
      buildOf(nertz.top, work),
      spaceMoveOf(nertz.top, work, rules.slideUnder),
      spaceMoveOf(waste.top, work, rules.slideUnder),
      merge?.first ?? null,
    ];
    return choices.find((choice) => choice !== null && (stalled || random() >= overlooks)) ?? null;
  };
}
