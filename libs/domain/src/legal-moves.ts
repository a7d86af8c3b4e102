import { type Card, cardOf, type Face, faceOf, FACES, isJoker, type LaidCard } from './cards.js';
import type { Command } from './commands.js';
import { itemAt } from './item-at.js';
import { fitsOnPile, fitsUnderPile, foundationFor } from './judge-move.js';
import type { View } from './view.js';

interface Movable {
  readonly laid: LaidCard;
  readonly free: boolean;
  readonly fromPile: number | null;
}

function facesOf({ laid, free }: Movable): readonly Face[] {
  const face = faceOf(laid);
  return face === null || (free && isJoker(laid)) ? FACES : [face];
}

const named = (card: Card, as: Face): { card: Card; as?: Face } => (isJoker(card) ? { card, as } : { card });

/**
 * Every call, play, move and turn that the cards allow a seat, in that order; none unless a hand is in play.
 * A free joker is listed once for each card that it could be declared as.
 */
export function legalMoves(view: View, seat: number): Command[] {
  if (view.status !== 'playing') return [];
  const { nertz, waste, work, stock } = itemAt(view.seats, seat);
  const movables: Movable[] = [
    ...[nertz.top, waste.top].flatMap((laid) =>
      laid === null ? [] : [{ laid, free: true, fromPile: null }],
    ),
    ...work.flatMap((pile, fromPile) =>
      pile.map((laid, depth) => ({ laid, free: depth === pile.length - 1, fromPile })),
    ),
  ];
  const maySlide = view.rules.slideUnder && work.some((pile) => pile.length === 0);
  const plays: Command[] = [];
  const moves: Command[] = [];
  for (const movable of movables) {
    for (const face of facesOf(movable)) {
      const card = named(cardOf(movable.laid), face);
      if (movable.free && foundationFor(view.foundations, face) !== null)
        plays.push({ type: 'play', ...card });
      for (const [pile, cards] of work.entries()) {
        if (pile !== movable.fromPile && fitsOnPile(cards, face)) moves.push({ type: 'move', ...card, pile });
        if (maySlide && movable.fromPile === null && fitsUnderPile(cards, face)) {
          moves.push({ type: 'move', ...card, pile, under: true });
        }
      }
    }
  }
  const call: Command[] = nertz.count === 0 ? [{ type: 'call' }] : [];
  const turn: Command[] = stock.count + waste.count > 0 ? [{ type: 'turn' }] : [];
  return [...call, ...plays, ...moves, ...turn];
}
