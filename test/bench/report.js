// Usage: node test/bench/report.js [time] [luck] [blunders]
import { cpus } from 'node:os';
import { handReport, luckOf, matchReport } from '#nertz/analysis';
import { fold } from '#nertz/domain';
import { BLUNDERS, plant, realCost } from './report-blunders.js';
import { correlation, handsOf, mean, playMatch } from './report-table.js';

const LUCK_HANDS = 300;
const PLANTED_OF_EACH_KIND = 30;
const COSTLY = 3;
/** A blunder that looks cheap over the first pairs is not measured further. */
const SCREEN = { pairs: 30, least: 1 };
const PAIRS = 120;

const cpuSeconds = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;
const table = (level, seats) => Array.from({ length: seats }, () => ({ level }));
const share = (part, whole) => `${part} of ${whole} (${Math.round((100 * part) / whole)}%)`;

function time() {
  for (const level of ['easy', 'hard']) {
    const log = playMatch(`time ${level}`, table(level, 4), 10);
    const start = cpuSeconds();
    const { hands } = matchReport('bench', handsOf(log).map(handReport));
    const seconds = (cpuSeconds() - start).toFixed(1);
    console.log(`${hands.length} hands, 4 ${level} bots, ${log.length} events: ${seconds} s of CPU`);
  }
}

function luck() {
  for (const [level, seats] of [
    ['hard', 2],
    ['hard', 4],
    ['medium', 4],
  ]) {
    const rows = Array.from({ length: LUCK_HANDS }, (_, hand) => {
      const log = playMatch(`luck ${hand}`, table(level, seats));
      const dealt = fold(log.slice(0, log.findIndex(({ type }) => type === 'HandDealt') + 1));
      return luckOf(dealt, log.find(({ type }) => type === 'HandEnded').scores);
    }).flat();
    const r = correlation(rows.map(({ deal, points }) => [deal, points])).toFixed(2);
    const play = mean(rows.map((row) => row.play)).toFixed(1);
    console.log(
      `${seats} ${level} bots, ${LUCK_HANDS} hands: deal against points r = ${r}, mean play ${play}`,
    );
  }
}

function trial(kind, index) {
  const seed = `${kind} ${index}`;
  const blunder = plant(seed, kind, index % 2 === 0 ? 4 : 2);
  if (blunder === null) return [];
  const [own, ...rivals] = handReport(handsOf(blunder.log)[0]).report.players;
  const moves = blunder.log.filter(
    ({ seq, seat, commandId }) => seq > blunder.afterSeq && seat === 0 && commandId,
  );
  const span = moves.slice(0, blunder.choice ? 1 : blunder.actions).map(({ seq }) => seq);
  const moment = own.keyMoments.find(({ seq, better }) => span.includes(seq) && better.card === blunder.card);
  const screened = realCost(blunder, SCREEN.pairs, `${seed} screen`) >= SCREEN.least;
  const cost = screened ? realCost(blunder, PAIRS, seed) : null;
  return { kind, cost, moment, unplanted: mean(rivals.map(({ keyMoments }) => keyMoments.length)) };
}

function blunders() {
  const found = (trials) => share(trials.filter(({ moment }) => moment).length, trials.length);
  const all = Object.keys(BLUNDERS).flatMap((kind) => {
    const trials = Array.from({ length: PLANTED_OF_EACH_KIND }, (_, index) => trial(kind, index)).flat();
    const costly = trials.filter(({ cost }) => cost >= COSTLY);
    console.log(`${kind}: ${trials.length} planted; costly ones found: ${found(costly)}`);
    return trials;
  });
  console.log(`Costing ${COSTLY} points or more, found: ${found(all.filter(({ cost }) => cost >= COSTLY))}`);
  console.log(`Costing 2 points or more, found: ${found(all.filter(({ cost }) => cost >= 2))}`);
  console.log(`Costing under 1 point, reported: ${found(all.filter(({ cost }) => cost < 1))}`);
  const costs = all
    .filter(({ cost, moment }) => cost !== null && moment)
    .map(({ cost, moment }) => [moment.cost, cost]);
  const [said, real] = [0, 1].map((side) => mean(costs.map((pair) => pair[side])).toFixed(1));
  console.log(
    `Cost of ${costs.length} found: reported ${said}, real ${real}, r = ${correlation(costs).toFixed(2)}`,
  );
  console.log(
    `Key moments of a hard bot left alone: ${mean(all.map((one) => one.unplanted)).toFixed(1)} a hand`,
  );
}

const PARTS = { time, luck, blunders };
const asked = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
if (asked.some((name) => !(name in PARTS))) throw new Error(`The parts are ${Object.keys(PARTS).join(', ')}`);
console.log(`${cpus()[0].model}, Node ${process.version}`);
for (const name of asked) PARTS[name]();
