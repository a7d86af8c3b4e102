import { autoplay, type Chooser, type Command, NertzClient } from 'nertz/client';

const choose: Chooser = ({ view, seat, moves }) => {
  const { nertz, waste, work, stock, players } = view.seats[seat];
  const isUseful = (move: Command): boolean => {
    if (move.type !== 'move') return move.type !== 'turn';
    if (move.card === nertz.top || move.card === waste.top) return true;
    // Joining two work piles makes room for a Nertz card.
    return work[move.pile].length > 0 && work.some((pile) => pile[0] === move.card);
  };
  const useful = moves.find(isUseful);
  if (useful) return useful;
  if (stock.count === 0 && !players[0].vote) return { type: 'vote', reset: true };
  return moves.find(({ type }) => type === 'turn');
};

const client = new NertzClient({ url: process.env.NERTZ_URL ?? 'http://127.0.0.1:3000' });
await client.signUp({ name: 'TypeScript bot', kind: 'bot', code: process.env.NERTZ_SIGN_UP_CODE });
const match = await client.createMatch({
  preset: 'quick',
  rules: { maxHands: 1, countdownMs: 0 },
  seats: [{ kind: 'me' }, { kind: 'bot', level: 'medium', paceMs: 50 }],
});

const table = await client.join(match.id);
const { seats } = await autoplay(table, choose, { paceMs: 40 });
table.close();
console.log(`Match ${match.id}: ${seats[0].total} to ${seats[1].total}`);
