/** A chooser for `autoplay`. It makes only progress, and votes for a reset after each pass, so a hand ends soon. */
export const hastyPlayer =
  (playerId) =>
  ({ view, seat, moves }) => {
    const { nertz, waste, stock, players } = view.seats[seat];
    const [turn] = moves.filter(({ type }) => type === 'turn');
    const [progress] = moves.filter(
      (move) => move !== turn && (move.type !== 'move' || move.card === nertz.top || move.card === waste.top),
    );
    const voted = players.some(({ id, vote }) => id === playerId && vote);
    return progress ?? (stock.count > 0 || voted ? turn : { type: 'vote', reset: true });
  };

/** Plays every table's place to the end of their match with a client library, and gives the last view. */
export async function playOut({ autoplay }, tables, paceMs = 5) {
  const [view] = await Promise.all(
    tables.map((table) => autoplay(table, hastyPlayer(table.playerId), { paceMs })),
  );
  return view;
}
