import { suggest } from '#nertz/bots';

/** For `autoplay`. It is never idle while it has a move, and votes each time that it has been through its stock. */
export function choose({ view, seat, moves }) {
  const { stock, players } = view.seats[seat];
  const move = moves.find(({ type }) => type === 'call') ?? suggest(view, seat);
  const isDue = (move?.type ?? 'turn') === 'turn' && stock.count === 0 && !players[0].vote;
  return isDue ? { type: 'vote', reset: true } : move;
}
