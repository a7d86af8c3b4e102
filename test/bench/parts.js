// Whether a report tells speed from choices, on tables where the truth is known.
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { seatReports } from '#nertz/analysis';
import { fold } from '#nertz/domain';
import { playHand } from './parts-hands.js';
import { mean } from './report-table.js';

const { values } = parseArgs({
  options: {
    hands: { type: 'string', default: '3000' },
    plays: { type: 'string', default: '20' },
    'chance-hands': { type: 'string', default: '500' },
    seed: { type: 'string', default: 'parts' },
  },
});

const HARD = { level: 'hard', paceMs: 1100 };
const PERSON = { level: 'hard', paceMs: 500, reachMs: 2000 };
const equalAt = (paceMs) => ({ one: { ...HARD, paceMs }, rest: { ...HARD, paceMs } });
/** `one` takes each seat in turn. `loses` is the part that should hold all of its true loss. */
const TABLES = {
  'equal at 0.8 s': equalAt(800),
  'equal at 1.1 s': { one: HARD, rest: HARD },
  'equal at 1.8 s': equalAt(1800),
  'equal at 3 s': equalAt(3000),
  'hard at half pace': { one: { ...HARD, paceMs: 2200 }, rest: HARD, loses: 'speed' },
  "easy at hard's pace": { one: { ...HARD, level: 'easy' }, rest: HARD, loses: 'choices' },
  'equal, with quick turns': { one: PERSON, rest: PERSON },
  'hard with quick turns, among bots': { one: PERSON, rest: HARD, loses: 'speed' },
  'easy, all with quick turns': { one: { ...PERSON, level: 'easy' }, rest: PERSON, loses: 'choices' },
};

function reportsOn({ one, rest }, seats, hands, plays) {
  return Array.from({ length: hands }, (_, hand) => {
    const own = hand % seats;
    const players = Array.from({ length: seats }, (__, seat) => (seat === own ? one : rest));
    const log = playHand(`${values.seed} ${hand}`, players);
    const dealt = log.find(({ type }) => type === 'HandDealt');
    const ended = log.find(({ type }) => type === 'HandEnded');
    const events = log.slice(dealt.seq, ended.seq);
    return seatReports(fold(log.slice(0, dealt.seq)), events, ended.scores, plays)[own];
  });
}

function estimate(draws) {
  const centre = mean(draws);
  const margin = 1.96 * Math.sqrt(mean(draws.map((draw) => (draw - centre) ** 2)) / (draws.length - 1));
  return `${centre.toFixed(1)} ± ${margin.toFixed(1)}`;
}

function means(seats) {
  /** By kind of player, their leads on the same deals at a table of their equals. */
  const levelLeads = new Map();
  for (const [name, table] of Object.entries(TABLES)) {
    const reports = reportsOn(table, seats, Number(values.hands), Number(values.plays));
    const leads = reports.map(({ lead }) => lead);
    if (table.loses === undefined) levelLeads.set(table.rest, leads);
    const loss = table.loses && estimate(leads.map((lead, hand) => lead - levelLeads.get(table.rest)[hand]));
    const parts = ['deal', 'speed', 'choices'].map(
      (part) => `${part} ${estimate(reports.map((report) => report.parts[part]))}`,
    );
    console.log(
      `${seats} seats, ${name}: ${parts.join(', ')}${loss ? `; true loss ${loss}, all ${table.loses}` : ''}`,
    );
  }
}

/** Where all choose alike, `choices` is nothing but chance. These reports have as many plays as the product's. */
function chance(seats) {
  for (const name of ['equal at 1.1 s', 'hard at half pace', 'equal, with quick turns']) {
    const reports = reportsOn(TABLES[name], seats, Number(values['chance-hands']));
    const within = mean(reports.map((report) => Number(Math.abs(report.parts.choices) <= report.chance)));
    const usual = mean(reports.map((report) => report.chance)).toFixed(1);
    console.log(
      `${seats} seats, ${name}: chance ${usual}, which held choices in ${(100 * within).toFixed(1)}% of hands`,
    );
  }
}

console.log(`${cpus()[0].model}, Node ${process.version}`);
for (const seats of [2, 4]) means(seats);
for (const seats of [2, 4]) chance(seats);
