// Real matches at human pace on one gateway, with a worker building facts. Usage: tables.js [--seconds N] [tables...]
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { megabytes, quantile, rounded } from './rig/figures.js';
import { newTally, playingTable } from './rig/playing.js';
import { machine, query, startRoles } from './rig/servers.js';
import { several } from './rig/tables.js';

const PACE_MS = 1500;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seconds: { type: 'string', default: '300' } },
});
const seconds = Number(values.seconds);
const { gateway, worker, databaseUrl } = await startRoles();
const tally = newTally();
const ownLag = monitorEventLoopDelay({ resolution: 1 });
ownLag.enable();

async function keepPlaying(table) {
  await table.finished;
  if (!tally.stopped) await keepPlaying(await playingTable(gateway.url, {}, PACE_MS, tally));
}

const rows = {};
let open = 0;
for (const tables of positionals.length > 0 ? positionals.map(Number) : [1000]) {
  await several(
    tables - open,
    async () => void keepPlaying(await playingTable(gateway.url, {}, PACE_MS, tally)),
  );
  open = tables;
  await sleep(5000);
  Object.assign(tally, newTally());
  ownLag.reset();
  const before = { gateway: await gateway.usage(), worker: await worker.usage(), own: process.cpuUsage() };
  let peak = 0;
  for (let second = 0; second < seconds; second += 5) {
    await sleep(5000);
    peak = Math.max(peak, (await gateway.usage()).rss);
  }
  const own = process.cpuUsage(before.own);
  const share = (cpuUs) => `${rounded(cpuUs / seconds / 10_000)}%`;
  const [{ owed }] = await query(databaseUrl, 'SELECT count(*)::int AS owed FROM owed_work');
  rows[tables] = {
    'commands/s': rounded(tally.waits.length / seconds),
    'p50 ms': rounded(quantile(tally.waits, 0.5), 1),
    'p99 ms': rounded(quantile(tally.waits, 0.99), 1),
    'peak MB': megabytes(peak),
    'gateway CPU': share((await gateway.usage()).cpuUs - before.gateway.cpuUs),
    'worker CPU': share((await worker.usage()).cpuUs - before.worker.cpuUs),
    'generator CPU': share(own.user + own.system),
    'generator lag p99': rounded(ownLag.percentile(99) / 1e6, 1),
    hands: tally.hands,
    owed,
    dropped: tally.dropped,
  };
  console.error(
    `${tables} tables: ${JSON.stringify(rows[tables])}, refusals ${JSON.stringify(tally.refusals)}`,
  );
  if (tally.dropped > 0) break;
}
console.log(`Tables of four, a command a player every ${PACE_MS} ms, for ${seconds} s. ${machine()}`);
console.table(rows);
process.exit();
