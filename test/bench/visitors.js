// What one visitor can do to other players, on the default `serve` with its limits on.
// Usage: visitors.js [--seconds N] [--archive FOLDER] [the beginnings of visits' names]
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { megabytes, quantile, rounded } from './rig/figures.js';
import { machine, startNertz } from './rig/servers.js';
import { archiveIn } from './visitors/archive.js';
import { anotherReport, newcomersBots, otherTable } from './visitors/others.js';
import { VISITS } from './visitors/visits.js';

const REST_MS = 10_000;
/** The embedded database is still compiling itself for some seconds after it starts. */
const WARM_UP_MS = 10_000;
const RESTARTED = 'the same from 4 accounts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seconds: { type: 'string', default: '40' }, archive: { type: 'string' } },
});
const visitMs = 1000 * Number(values.seconds);
const scratch = await mkdtemp(join(tmpdir(), 'nertz-visitors-'));
const archiveFolder = values.archive ?? join(scratch, 'archive');
const archive = await archiveIn(archiveFolder);
const folder = join(scratch, 'data');
const serve = () =>
  startNertz('serve', { NERTZ_DATA_DIR: folder, NERTZ_RATE_LIMITS: 'on', NERTZ_SHEDDING: 'on' });

async function peakMemory(server, ms) {
  let peak = 0;
  for (const until = performance.now() + ms; performance.now() < until; await sleep(200))
    peak = Math.max(peak, (await server.usage()).rss);
  return megabytes(peak);
}

async function eventsCommitted({ url }) {
  return Number(/^nertz_commit_events_sum (\d+)/m.exec(await (await fetch(`${url}/metrics`)).text())[1]);
}

async function measure(server, table) {
  const seconds = (work) =>
    work.then(
      (ms) => rounded(ms / 1000, 1),
      ({ message }) => message.slice(0, 80),
    );
  const eventsBefore = await eventsCommitted(server);
  table.waits.length = 0;
  const memory = peakMemory(server, visitMs);
  await sleep(visitMs / 4);
  const newcomer = await seconds(newcomersBots(server.url));
  const alone = await seconds(newcomersBots(server.url, { alone: true }));
  const report = await seconds(anotherReport(server.url, archive.spare));
  return {
    MB: await memory,
    'p99 ms': rounded(quantile(table.waits, 0.99)),
    'bots s': newcomer,
    'bots alone s': alone,
    'report s': report,
    'events/s': rounded(((await eventsCommitted(server)) - eventsBefore) / (visitMs / 1000)),
  };
}

async function run(name, rows) {
  await cp(archiveFolder, folder, { recursive: true });
  let server = await serve();
  let table = await otherTable(server.url);
  await sleep(WARM_UP_MS);
  table.waits.length = 0;
  const rest = {
    'rest MB': await peakMemory(server, REST_MS),
    'rest p99': rounded(quantile(table.waits, 0.99)),
  };
  const visitor = fork(new URL('visitors/visitor.js', import.meta.url));
  visitor.send({ name, url: server.url, archive });
  rows[name] = { ...rest, ...(await measure(server, table)) };
  visitor.send('answers');
  console.log(`${name}:`, rows[name], 'The visitor got', (await once(visitor, 'message'))[0]);
  visitor.kill();
  table.stop();
  await server.stop();
  if (name === RESTARTED) {
    server = await serve();
    table = await otherTable(server.url);
    rows['then a restart'] = { ...rest, ...(await measure(server, table)) };
    table.stop();
    await server.stop();
  }
  await rm(folder, { recursive: true });
}

const rows = {};
for (const name of Object.keys(VISITS)) {
  if (positionals.length === 0 || positionals.some((start) => name.startsWith(start))) await run(name, rows);
}
console.log(
  `Each visit lasts ${values.seconds} s. The long match has ${archive.events} events. ${machine()}`,
);
console.table(rows);
await rm(scratch, { recursive: true });
process.exit();
