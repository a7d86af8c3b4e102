import { cardOf, declare, faceOf, type LaidCard, rankOf, RANKS } from './cards.js';
import type { Move, Moved, Played } from './events.js';
import { itemAt } from './item-at.js';
import type { CoveredPile, Foundation, PlayerView, SeatView, View, WorkPile } from './view.js';

/** A card reaching a foundation, or a Nertz or waste card reaching a work pile. */
export const isProgress = (move: Move): boolean =>
  move.type === 'CardPlayed' || (move.type === 'CardMoved' && move.from !== 'work');

export const withoutVotes = (players: readonly PlayerView[]): readonly PlayerView[] =>
  players.some(({ vote }) => vote) ? players.map((player) => ({ ...player, vote: false })) : players;

export const gatherWaste = (seat: SeatView): SeatView => ({
  ...seat,
  stock: { count: seat.stock.count + seat.waste.count },
  waste: { count: 0, top: null },
});

function moveCards(seat: SeatView, move: Played | Moved): SeatView {
  const uncover = (source: 'nertz' | 'waste'): CoveredPile =>
    move.from === source ? { count: seat[source].count - 1, top: move.revealed ?? null } : seat[source];
  const work: WorkPile[] = [...seat.work];
  const run: LaidCard[] = [declare(move.card, move.as)];
  if (move.fromPile !== undefined) {
    const pile = itemAt(work, move.fromPile);
    const depth = pile.findIndex((laid) => cardOf(laid) === move.card);
    run.push(...pile.slice(depth + 1));
    work[move.fromPile] = pile.slice(0, depth);
  }
  if (move.type === 'CardMoved') {
    const pile = itemAt(work, move.pile);
    work[move.pile] = move.under ? run.concat(pile) : pile.concat(run);
  }
  return {
    ...seat,
    players: isProgress(move) ? withoutVotes(seat.players) : seat.players,
    nertz: uncover('nertz'),
    work,
    waste: uncover('waste'),
    played: seat.played + (move.type === 'CardPlayed' ? 1 : 0),
  };
}

function changeLayout(seat: SeatView, move: Move): SeatView {
  switch (move.type) {
    case 'StockTurned':
      return {
        ...seat,
        stock: { count: seat.stock.count - move.count },
        waste: { count: seat.waste.count + move.count, top: move.top },
      };
    case 'StockRecycled':
      return gatherWaste(seat);
    case 'CardPlayed':
    case 'CardMoved':
      return moveCards(seat, move);
  }
}

function land(foundations: readonly Foundation[], seat: number, play: Played): Foundation[] {
  const card = declare(play.card, play.as);
  const face = faceOf(card);
  const landed = [...foundations];
  landed[play.foundation] = {
    closed: face !== null && rankOf(face) === RANKS.length,
    cards: [...(foundations[play.foundation]?.cards ?? []), { card, seat }],
  };
  return landed;
}

/** The view after a move that has been judged. A prediction leaves `seq` as it is. */
export function applyMove(view: View, seat: number, move: Move, seq = view.seq): View {
  const seats = [...view.seats];
  seats[seat] = changeLayout(itemAt(seats, seat), move);
  const foundations = move.type === 'CardPlayed' ? land(view.foundations, seat, move) : view.foundations;
  return { ...view, seq, foundations, seats };
}
