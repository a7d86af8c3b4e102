import { type Foundation, itemAt } from '@nertz/domain';
import { codeOf, CODES, isFaceCode, RANK_STEP } from './codes.js';

let last: { readonly foundations: readonly Foundation[]; readonly wants: readonly number[] } | undefined;

/**
 * How many foundations are waiting for each card, by its code. An Ace needs none. The last answer is kept,
 * because a decision asks many times and most moves leave the foundations as they were.
 */
export function wantsOf(foundations: readonly Foundation[]): readonly number[] {
  if (last?.foundations === foundations) return last.wants;
  const wants = Array<number>(CODES).fill(0);
  for (const { cards } of foundations) {
    const next = codeOf(cards[cards.length - 1]?.card) + RANK_STEP;
    if (isFaceCode(next)) wants[next] = itemAt(wants, next) + 1;
  }
  last = { foundations, wants };
  return wants;
}
