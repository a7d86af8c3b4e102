import type { Position } from '@nertz/client';

/** Plays what it can, and votes for a reset after each pass, so that every hand ends soon. */
export function greedy({ view, seat, moves }: Position) {
  const { nertz, waste, stock, players } = view.seats[seat];
  const useful = moves.find((move) =>
    move.type === 'move' ? [nertz.top, waste.top].includes(move.card) : move.type !== 'turn',
  );
  if (useful) return useful;
  if (stock.count === 0 && !players[0].vote) return { type: 'vote', reset: true } as const;
  return moves.find(({ type }) => type === 'turn');
}
