import { buildsOn, type Card, type Face, faceOf, isJoker, type LaidCard } from './cards.js';
import type { HiddenPiles } from './hidden-piles.js';
import { itemAt } from './item-at.js';
import { fitsOnPile, foundationFor } from './judge-move.js';
import type { State } from './state.js';
import type { Foundation, WorkPile } from './view.js';

type Work = readonly WorkPile[];

/** The Nertz card, and every card that turning alone can bring to the top of the waste. */
function reachable({ nertz, stock, waste }: HiddenPiles, turnCount: number): Card[] {
  const cards = nertz.slice(-1).concat(waste.slice(-1));
  for (let index = stock.length - turnCount; index > 0; index -= turnCount) cards.push(itemAt(stock, index));
  if (stock.length > 0) cards.push(itemAt(stock, 0));
  // Later passes start from the first card of the waste, and are all alike.
  for (let count = turnCount; count < waste.length + stock.length; count += turnCount) {
    cards.push(waste[count - 1] ?? itemAt(stock, stock.length - (count - waste.length)));
  }
  return cards;
}

const everyCard = ({ nertz, stock, waste }: HiddenPiles): Card[] => nertz.slice(-1).concat(stock, waste);

/**
 * Whether moves between work piles can open a space or free a wanted card. A space is enough, because it takes any
 * outside card and frees any work card. Without one, a move only shifts a run from a card to its twin of the same
 * rank and colour, which leaves every other move as possible as it was. So what one move cannot do, none can.
 */
function canUncover(work: Work, isWanted: (laid: LaidCard) => boolean): boolean {
  if (work.some((pile) => pile.length === 0 || isWanted(itemAt(pile, pile.length - 1)))) return true;
  return work.some((pile) =>
    pile.some((laid, depth) => {
      const face = faceOf(laid);
      const canMove = face !== null && work.some((target) => fitsOnPile(target, face));
      return canMove && (depth === 0 || isWanted(itemAt(pile, depth - 1)));
    }),
  );
}

function canProgress(foundations: readonly Foundation[], work: Work, outside: readonly Card[]): boolean {
  // A joker can always be declared an Ace.
  const isPlayable = (laid: LaidCard): boolean => isJoker(laid) || foundationFor(foundations, laid) !== null;
  if (outside.some(isPlayable)) return true;
  if (outside.length === 0 && !work.some((pile) => pile.some(isPlayable))) return false;
  const takesOutside = (base: Face): boolean =>
    outside.some((card) => !isJoker(card) && buildsOn(card, base));
  return canUncover(work, (laid) => isPlayable(laid) || (!isJoker(laid) && takesOutside(laid)));
}

function anySeatCanProgress({ view, piles }: State, outsideOf: (piles: HiddenPiles) => Card[]): boolean {
  return view.seats.some(({ work }, seat) =>
    canProgress(view.foundations, work, outsideOf(itemAt(piles, seat))),
  );
}

/** No seat can make progress by any amount of turning and moving between its work piles. */
export const isStuck = (state: State): boolean =>
  !anySeatCanProgress(state, (piles) => reachable(piles, state.view.rules.turnCount));

/** The same of one seat, for as long as the others play no card. */
export const isSeatStuck = ({ view, piles }: State, seat: number): boolean =>
  !canProgress(
    view.foundations,
    itemAt(view.seats, seat).work,
    reachable(itemAt(piles, seat), view.rules.turnCount),
  );

/** No number of resets could allow progress. */
export const isBlocked = (state: State): boolean => !anySeatCanProgress(state, everyCard);
