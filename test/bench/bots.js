// Usage: npm run bench:bots [-- ladder equal fairness speed]. All but `speed` give the same figures on any machine.
import { estimate, playRound, reportOn, roundsFor, simulate } from '#nertz/bots';
import { speed } from './bots-speed.js';

const percent = (share) => `${(100 * share).toFixed(1)}%`;
const points = (value) => value.toFixed(2);
const within = ({ mean, margin }, format) => `${format(mean)} ±${format(margin)}`;
const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);

function head(...names) {
  row(...names);
  row(...names.map(() => '---'));
}

function ladder() {
  head('Two seats, own pace', 'Matches', 'Won by the first', 'Lead, points a hand');
  for (const levels of [
    ['medium', 'easy'],
    ['hard', 'medium'],
    ['expert', 'hard'],
  ]) {
    const report = simulate(
      { entrants: levels.map((level) => ({ level })), game: 'match', seed: 'ladder' },
      300,
    );
    const [{ winShare, leadPerHand }] = report.entrants;
    row(levels.join(' against '), report.games, within(winShare, percent), within(leadPerHand, points));
  }
}

function equal() {
  head('All at 1.1 s an action', 'Hands', 'Won by the first', 'Lead, points a hand', 'Blocked');
  for (const rivals of [1, 3]) {
    for (const [upper, lower] of [
      ['hard', 'medium'],
      ['expert', 'hard'],
    ]) {
      const entrants = [upper, ...Array(rivals).fill(lower)].map((level) => ({ level, paceMs: 1100 }));
      const {
        hands,
        blocked,
        entrants: [first],
      } = simulate({ entrants, game: 'hand', seed: 'equal' }, rivals === 1 ? 5000 : 2000);
      const name = `${upper} against ${rivals === 1 ? '' : 'three '}${lower}`;
      row(
        name,
        hands,
        within(first.winShare, percent),
        within(first.leadPerHand, points),
        percent(blocked / hands),
      );
    }
  }
}

function fairness() {
  const entrants = [20, 200, 20, 200].map((rttMs) => ({
    rttMs,
    jitterMs: 20,
    spikeRate: 0.01,
    spikeMs: 100,
  }));
  const [near, far] = [
    [0, 2],
    [1, 3],
  ];
  const won = (round, winners, losers) =>
    winners
      .flatMap((winner) => losers.map((loser) => round.entrants[winner].racesWon[loser]))
      .reduce((a, b) => a + b);
  const meanPoints = (round, [one, other]) => (round.entrants[one].points + round.entrants[other].points) / 2;
  const first = ({ count, wonByFirst }) => `${percent(wonByFirst / count)} of ${count}`;
  head(
    'maxLagMs',
    'Hands',
    'Races won by whoever acted first',
    'Close races',
    "Far seats' share of near-far races",
    'Near minus far, points a hand',
  );
  for (const maxLagMs of [250, 0]) {
    const experiment = { entrants, game: 'hand', seed: 'fairness', rules: { maxLagMs } };
    const rounds = Array.from({ length: roundsFor(4000, 4) }, (_, index) => playRound(experiment, index));
    const { hands, races, closeRaces } = reportOn(rounds);
    const farShare = estimate(
      rounds,
      (round) => won(round, far, near),
      (round) => won(round, far, near) + won(round, near, far),
    );
    const gap = estimate(
      rounds,
      (round) => meanPoints(round, near) - meanPoints(round, far),
      (round) => round.hands,
    );
    row(maxLagMs, hands, first(races), first(closeRaces), within(farShare, percent), within(gap, points));
  }
}

const parts = { ladder, equal, fairness, speed };
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);
if (!wanted.every((name) => Object.hasOwn(parts, name))) {
  console.error(`Choose among: ${Object.keys(parts).join(', ')}`);
  process.exit(1);
}
for (const name of wanted) {
  console.log(`\n## ${name}\n`);
  await parts[name]();
}
