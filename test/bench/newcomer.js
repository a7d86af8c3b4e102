// Simulates a newcomer's first match, and how close the suggested rivals make the matches that follow.
import { closeRival, PACE_MS, playOut, playRound } from '#nertz/bots';
import { createMatch } from '#nertz/domain';
import { median, quantile, rounded } from './rig/figures.js';

/** What the first page deals to a newcomer. */
const SHORT = { nertzPileSize: 7, targetScore: 10 };
const FIRST_RIVAL = { level: 'easy', pace: 1 };
const NEWCOMER = { level: 'medium', paceMs: 3500 };
const PLAYERS = ['easy', 'medium', 'hard'].flatMap((level) =>
  [900, 1400, 2200, 3500, 5500].map((paceMs) => ({ level, paceMs })),
);
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const botOf = ({ level, pace }) => ({ level, paceMs: Math.round(PACE_MS[level] * pace) });

/** The player against two of one rival. */
function play(player, rival, rules, seed) {
  const seats = Array(3).fill({ places: [{ kind: 'bot', level: 'easy' }] });
  const match = createMatch({ matchId: seed, hostId: 'bench', seed, seeded: true, rules, seats }, 0);
  const { view, at } = playOut(match.state, {
    seed,
    playerAt: (seat) => (seat === 0 ? player : botOf(rival)),
  });
  const [own, ...others] = view.seats.map(({ total }) => total);
  const next = closeRival({ rivals: [rival], lead: own - mean(others), hands: view.hand, rules: view.rules });
  return { next, minutes: at / 60_000 };
}

const gaps = new Map();
/** How far a player is from level with a rival, in points a standard hand, over 120 hands. */
function gap(player, rival) {
  const key = JSON.stringify([player, rival]);
  if (!gaps.has(key)) {
    const experiment = { entrants: [player, botOf(rival), botOf(rival)], game: 'hand', seed: 'gap' };
    const leads = Array.from({ length: 40 }, (_, index) => {
      const [own, ...others] = playRound(experiment, index).entrants.map(({ points }) => points);
      return (own - mean(others)) / 3;
    });
    gaps.set(key, Math.abs(mean(leads)));
  }
  return gaps.get(key);
}

for (const [name, rules] of Object.entries({ short: SHORT, standard: {} })) {
  const lengths = Array.from(
    { length: 100 },
    (_, index) => play(NEWCOMER, FIRST_RIVAL, rules, `length-${index}`).minutes,
  );
  console.log(
    `A ${name} match: median ${rounded(median(lengths), 1)} minutes, p90 ${rounded(quantile(lengths, 0.9), 1)}.`,
  );
}

const careers = PLAYERS.flatMap((player, index) =>
  [0, 1, 2, 3].map((run) => {
    const second = play(player, FIRST_RIVAL, SHORT, `first-${index}-${run}`).next;
    const third = play(player, second, {}, `second-${index}-${run}`).next;
    return [FIRST_RIVAL, second, third].map((rival) => gap(player, rival));
  }),
);
const [atFirst, afterShort, afterStandard] = [0, 1, 2].map((step) =>
  rounded(mean(careers.map((career) => career[step])), 1),
);
console.log(
  `Mean gap in points a hand, over ${careers.length} players: ${atFirst} at first, ${afterShort} after the short match, ${afterStandard} after a standard one.`,
);
