// The path of a move, beside the floor and boardgame.io. Usage: moves.js [--rounds N] [--tables N] [contender...]
import { parseArgs } from 'node:util';
import { CONTENDERS } from './peers/contenders.js';
import { median, rounded } from './rig/figures.js';
import { machine } from './rig/servers.js';
import { several } from './rig/tables.js';
import { measureTurning } from './rig/turning.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: 'string', default: '5' }, tables: { type: 'string', default: '100' } },
});
const names = positionals.length > 0 ? positionals : Object.keys(CONTENDERS);
const entries = [];
for (const name of names) entries.push({ name, server: await CONTENDERS[name].start(), runs: [] });

// Interleaved, so that a slow spell of the machine costs every contender alike. Each run has new tables.
for (let round = 1; round <= Number(values.rounds); round++) {
  for (const { name, server, runs } of entries) {
    const tables = await several(Number(values.tables), () => CONTENDERS[name].table(server.url));
    runs.push(await measureTurning(server, tables));
    await several(tables.length, (index) => tables[index].end());
    await server.settled();
    console.error(`round ${round}, ${name}: ${Math.round(runs.at(-1).perSecond)} moves a second`);
  }
}
for (const { server } of entries) await server.stop();

const figure = (runs, key, digits) => rounded(median(runs.map((run) => run[key])), digits);
const ours = figure(entries[0].runs, 'perSecond');
console.log(`${values.tables} tables of four, medians of ${values.rounds} runs of 5 s. ${machine()}`);
console.table(
  Object.fromEntries(
    entries.map(({ name, runs }) => [
      name,
      {
        'moves/s': figure(runs, 'perSecond'),
        'p50 ms': figure(runs, 'p50', 1),
        'p99 ms': figure(runs, 'p99', 1),
        'CPU µs/move': figure(runs, 'cpuUs'),
        'memory MB': figure(runs, 'memory'),
        [`${names[0]} / this`]: rounded(ours / figure(runs, 'perSecond'), 2),
      },
    ]),
  ),
);
