import { parseArgs } from 'node:util';
import { CONTENDERS } from '../peers/contenders.js';
import { median, rounded } from './figures.js';
import { machine } from './servers.js';
import { several } from './tables.js';
import { measureTurning } from './turning.js';

/** Runs the same turning on several servers, and prints the medians. Flags: [--rounds N] [--tables N] [contender...] */
export async function contest({ contenders, tables: count, rules, turning, ratioOf }) {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { rounds: { type: 'string', default: '5' }, tables: { type: 'string', default: String(count) } },
  });
  const entries = [];
  for (const name of positionals.length > 0 ? positionals : contenders)
    entries.push({ name, server: await CONTENDERS[name].start(), runs: [] });

  // Interleaved, so that a slow spell of the machine costs every contender alike. Each run has new tables.
  for (let round = 1; round <= Number(values.rounds); round++) {
    for (const { name, server, runs } of entries) {
      const tables = await several(Number(values.tables), () => CONTENDERS[name].table(server.url, rules));
      runs.push(await measureTurning(server, tables, turning));
      await several(tables.length, (index) => tables[index].end());
      await server.settled();
      const { perSecond, cpuUs } = runs.at(-1);
      console.error(
        `round ${round}, ${name}: ${rounded(perSecond)} moves a second, ${rounded(cpuUs)} µs each`,
      );
    }
  }
  for (const { server } of entries) await server.stop();

  const middle = (runs, key) => median(runs.map((run) => run[key]));
  const [first] = entries;
  const rowOf = (runs) => ({
    'moves/s': rounded(middle(runs, 'perSecond')),
    'p50 ms': rounded(middle(runs, 'p50'), 1),
    'p99 ms': rounded(middle(runs, 'p99'), 1),
    'CPU µs/move': rounded(middle(runs, 'cpuUs')),
    ...(middle(runs, 'proxyUs') > 0 && { "proxy's µs": rounded(middle(runs, 'proxyUs')) }),
    'memory MB': middle(runs, 'memory'),
    [`${first.name} / this`]: rounded(middle(first.runs, ratioOf) / middle(runs, ratioOf), 2),
  });
  console.log(
    `${values.tables} tables of four, medians of ${values.rounds} runs of ${turning.measureMs / 1000} s. ${machine()}`,
  );
  console.table(Object.fromEntries(entries.map(({ name, runs }) => [name, rowOf(runs)])));
  process.exit();
}
