// Usage: node test/bench/report.js [time] [luck] [blunders] [leaks]
import { cpus } from 'node:os';
import { handReport, luckOf, matchReport } from '#nertz/analysis';
import { fold } from '#nertz/domain';
import { blunders } from './report-blunders.js';
import { leaks } from './report-leaks.js';
import { correlation, handsOf, mean, playMatch } from './report-table.js';

const LUCK_HANDS = 300;

const cpuSeconds = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;
const table = (level, seats) => Array.from({ length: seats }, () => ({ level }));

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

const PARTS = { time, luck, blunders, leaks };
const asked = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
if (asked.some((name) => !(name in PARTS))) throw new Error(`The parts are ${Object.keys(PARTS).join(', ')}`);
console.log(`${cpus()[0].model}, Node ${process.version}`);
for (const name of asked) PARTS[name]();
