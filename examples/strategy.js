// A small strategy. Try it with: nertz simulate --bot examples/strategy.js medium

/** Returns the next command, or null to leave turning the stock and voting to the bot. */
export default function choose({ view, seat, legalMoves }) {
  const { nertz, waste } = view.seats[seat];
  return (
    legalMoves.find(({ type }) => type === 'call') ??
    legalMoves.find(({ card }) => card === nertz.top) ??
    legalMoves.find(({ type }) => type === 'play') ??
    legalMoves.find(({ card }) => card === waste.top) ??
    null
  );
}
