import { type Foundation, itemAt } from '@nertz/domain';
import { type Code, codeOf, CODES, isFaceCode, RANK_STEP, WILD } from './codes.js';

/** How many foundations would take each card, by its code. An Ace needs none. */
export type Spots = readonly number[];

let last: { readonly foundations: readonly Foundation[]; readonly spots: Spots } | undefined;

/** The last answer is kept, because a decision asks many times and most moves leave the foundations as they were. */
export function spotsOf(foundations: readonly Foundation[]): Spots {
  if (last?.foundations === foundations) return last.spots;
  const spots = Array<number>(CODES).fill(0);
  for (const { cards } of foundations) {
    const next = codeOf(cards[cards.length - 1]?.card) + RANK_STEP;
    if (isFaceCode(next)) spots[next] = itemAt(spots, next) + 1;
  }
  last = { foundations, spots };
  return spots;
}

/** Whether a card can go to a foundation. */
export const isPlayable = (spots: Spots, card: Code): boolean =>
  card >= 0 && card < spots.length ? spots[card] !== 0 || card < RANK_STEP : card === WILD;
