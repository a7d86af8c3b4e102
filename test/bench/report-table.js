import { lapsesIn } from '#nertz/analysis';
import { playOut } from '#nertz/bots';
import { createMatch, fold } from '#nertz/domain';

/** The log of a match between simulated players, under the real rules. */
export function playMatch(seed, players, hands = 1) {
  const seats = players.map(() => ({ places: [{ kind: 'bot', level: 'hard' }] }));
  const rules = { maxHands: hands, targetScore: 1000 };
  const match = createMatch({ matchId: seed, hostId: 'host', seats, rules, seed, seeded: true }, 0);
  const log = [...match.events];
  playOut(match.state, {
    seed,
    playerAt: (seat) => players[seat],
    onRuling: ({ events }) => log.push(...events),
  });
  return log;
}

/** For each hand, the log up to its end. */
export const handsOf = (log) =>
  log.filter(({ type }) => type === 'HandEnded').map(({ seq }) => log.slice(0, seq));

/** What the report on a match's first hand says of its first player's lapses, without the work for the others. */
export function lapsesOfFirst(log) {
  const [start, end] = ['HandDealt', 'HandEnded'].map((type) =>
    log.findIndex((event) => event.type === type),
  );
  const dealt = fold(log.slice(0, start + 1));
  return lapsesIn(dealt, log[start], log.slice(start + 1, end + 1))(dealt.view.seats[0].players[0].id);
}

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

export function correlation(pairs) {
  const [x, y] = [0, 1].map((side) => mean(pairs.map((pair) => pair[side])));
  const product = (one, other) =>
    mean(pairs.map((pair) => (pair[one] - [x, y][one]) * (pair[other] - [x, y][other])));
  return product(0, 1) / Math.sqrt(product(0, 0) * product(1, 1));
}
