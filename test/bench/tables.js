// Real matches at human pace on one gateway, with a worker building facts. Usage: tables.js [--seconds N] [--floor] [tables]
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { CONTENDERS } from './peers/contenders.js';
import { megabytes, quantile, rounded } from './rig/figures.js';
import { humanPause, newTally, playingTable } from './rig/playing.js';
import { machine, query, startRoles } from './rig/servers.js';
import { several } from './rig/tables.js';

const PACE_MS = 1500;
/** Tables start over this long, so that their hands do not end together. */
const STAGGER_MS = 20_000;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seconds: { type: 'string', default: '600' }, floor: { type: 'boolean' } },
});
const [seconds, count] = [Number(values.seconds), Number(positionals[0] ?? 1000)];
const { gateway, worker, databaseUrl } = values.floor
  ? { gateway: await CONTENDERS.floor.start() }
  : await startRoles();
const tally = newTally();

const newMatch = () => playingTable(gateway.url, {}, PACE_MS, tally);

/** Each finished match is replaced by one of new players, unless the gateway is too busy to open it. */
async function keepPlaying(first) {
  for (let match = first; match !== null; match = await newMatch().catch(() => null)) {
    await match.play();
    tally.matches++;
  }
  tally.unopened++;
}

async function realTable() {
  const first = await newMatch();
  return () => keepPlaying(first);
}

async function floorTable() {
  const { turners } = await CONTENDERS.floor.table(gateway.url);
  async function keepTurning(turn) {
    for (;;) {
      const sentAt = performance.now();
      turn(() => tally.waits.push(performance.now() - sentAt));
      await humanPause(PACE_MS);
    }
  }
  return () => Promise.all(turners.map(keepTurning));
}

for (const play of await several(count, values.floor ? floorTable : realTable)) {
  setTimeout(() => void play(), Math.random() * STAGGER_MS);
}
await sleep(STAGGER_MS + 5000);

Object.assign(tally, newTally());
const ownLag = monitorEventLoopDelay({ resolution: 1 });
ownLag.enable();
const before = { gateway: await gateway.usage(), worker: await worker?.usage(), own: process.cpuUsage() };
const began = performance.now();
let peak = 0;
while (performance.now() - began < seconds * 1000) {
  await sleep(5000);
  peak = Math.max(peak, (await gateway.usage()).rss);
}
const elapsed = (performance.now() - began) / 1000;
const own = process.cpuUsage(before.own);
const share = (cpuUs) => `${rounded(cpuUs / elapsed / 10_000)}%`;
const { waits, refusals, hands, matches, dropped, unopened } = tally;
console.log(
  `${count} tables of four, a command a player every ${PACE_MS} ms, for ${seconds} s. ${machine()}`,
);
console.log({
  'commands/s': rounded(waits.length / elapsed),
  'p50 ms': rounded(quantile(waits, 0.5), 1),
  'p99 ms': rounded(quantile(waits, 0.99), 1),
  'peak MB': megabytes(peak),
  'gateway CPU': share((await gateway.usage()).cpuUs - before.gateway.cpuUs),
  'generator CPU': share(own.user + own.system),
  'generator lag p99': rounded(ownLag.percentile(99) / 1e6, 1),
  ...(worker && {
    'worker CPU': share((await worker.usage()).cpuUs - before.worker.cpuUs),
    'jobs owed': (await query(databaseUrl, 'TABLE owed_work')).length,
    hands,
    matches,
    dropped,
    unopened,
    refusals,
  }),
});
process.exit();
