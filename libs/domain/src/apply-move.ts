import { cardOf, declare, faceOf, type LaidCard, rankOf, RANKS } from './cards.js';
import type { Move, Moved, Played } from './events.js';
import { itemAt } from './item-at.js';
import type { CoveredPile, Foundation, PlayerView, SeatView, View, WorkPile } from './view.js';

/** A card reaching a foundation, or a Nertz or waste card reaching a work pile. */
export const isProgress = (move: Move): boolean =>
  move.type === 'CardPlayed' || (move.type === 'CardMoved' && move.from !== 'work');

export const withoutVotes = (players: readonly PlayerView[]): readonly PlayerView[] =>
  players.some(({ vote }) => vote) ? players.map((player) => ({ ...player, vote: false })) : players;

// Every move copies a seat and the view. The fields are spelt out, because V8 is several times slower at a spread.

function withStock(seat: SeatView, count: number, waste: CoveredPile): SeatView {
  const { players, nertzPileSize, nertz, work, played, total } = seat;
  return { players, nertzPileSize, nertz, work, stock: { count }, waste, played, total };
}

export const gatherWaste = (seat: SeatView): SeatView =>
  withStock(seat, seat.stock.count + seat.waste.count, { count: 0, top: null });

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
    players: isProgress(move) ? withoutVotes(seat.players) : seat.players,
    nertzPileSize: seat.nertzPileSize,
    nertz: uncover('nertz'),
    work,
    stock: seat.stock,
    waste: uncover('waste'),
    played: seat.played + (move.type === 'CardPlayed' ? 1 : 0),
    total: seat.total,
  };
}

function changeLayout(seat: SeatView, move: Move): SeatView {
  switch (move.type) {
    case 'StockTurned':
      return withStock(seat, seat.stock.count - move.count, {
        count: seat.waste.count + move.count,
        top: move.top,
      });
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
  return {
    matchId: view.matchId,
    seq,
    status: view.status,
    pausedBy: view.pausedBy,
    hand: view.hand,
    startsAt: view.startsAt,
    hostId: view.hostId,
    origin: view.origin,
    dealsAt: view.dealsAt,
    endsAt: view.endsAt,
    title: view.title,
    tags: view.tags,
    visibility: view.visibility,
    preset: view.preset,
    rules: view.rules,
    foundations,
    seats,
    result: view.result,
    endReason: view.endReason,
    winners: view.winners,
    waits: view.waits,
  };
}
