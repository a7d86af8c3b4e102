// Real matches at human pace on one gateway and a worker, after the floor has had as many tables.
// Usage: tables.js [--seconds N] [--floor-seconds N] [--embedded] [tables]
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { CONTENDERS } from './peers/contenders.js';
import { megabytes, quantile, rounded } from './rig/figures.js';
import { newTally, playingTable } from './rig/playing.js';
import { machine, query, startEmbedded, startRoles } from './rig/servers.js';
import { several } from './rig/tables.js';
import { measureTurning } from './rig/turning.js';

const PACE_MS = 1500;
/** Tables start over this long, so that their hands do not end together. */
const STAGGER_MS = 20_000;
/** A match to 100 would outlast the run. */
const MOST_HANDS = 3;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seconds: { type: 'string', default: '600' },
    'floor-seconds': { type: 'string', default: '120' },
    embedded: { type: 'boolean' },
  },
});
const count = Number(positionals[0] ?? 1000);

async function measureFloor(seconds) {
  const floor = await CONTENDERS.floor.start();
  const tables = await several(count, () => CONTENDERS.floor.table(floor.url));
  const run = await measureTurning(floor, tables, {
    paceMs: PACE_MS,
    warmUpMs: 5000,
    measureMs: 1000 * seconds,
  });
  for (const { end } of tables) end();
  await floor.stop();
  return {
    'commands/s': rounded(run.perSecond),
    'p50 ms': rounded(run.p50, 1),
    'p99 ms': rounded(run.p99, 1),
    'peak MB': run.memory,
    CPU: `${rounded((run.cpuUs * run.perSecond) / 10_000)}%`,
  };
}

async function startPlaying(url, tally) {
  const newMatch = () =>
    playingTable(url, { maxHands: 1 + Math.floor(Math.random() * MOST_HANDS) }, PACE_MS, tally);
  /** Each finished match is replaced by one of new players, unless the gateway is too busy to open it. */
  async function keepPlaying(first) {
    for (let match = first; match !== null; match = await newMatch().catch(() => null)) {
      await match.play();
      tally.matches++;
    }
    tally.unopened++;
  }
  for (const first of await several(count, newMatch))
    setTimeout(() => void keepPlaying(first), Math.random() * STAGGER_MS);
  await sleep(STAGGER_MS + 5000);
}

async function measureNertz(seconds) {
  const { gateway, worker, databaseUrl } = values.embedded
    ? { gateway: await startEmbedded() }
    : await startRoles();
  const tally = newTally();
  await startPlaying(gateway.url, tally);
  tally.waits = [];
  const ownLag = monitorEventLoopDelay({ resolution: 1 });
  ownLag.enable();
  const before = { gateway: await gateway.usage(), worker: await worker?.usage(), own: process.cpuUsage() };
  const began = performance.now();
  let peak = 0;
  for (let seen = 0; performance.now() - began < seconds * 1000; seen = tally.waits.length) {
    await sleep(10_000);
    const { rss } = await gateway.usage();
    peak = Math.max(peak, rss);
    const p99 = rounded(quantile(tally.waits.slice(seen), 0.99));
    console.error(`p99 ${p99} ms, ${megabytes(rss)} MB, ${tally.hands} hands, ${tally.matches} matches`);
  }
  const elapsed = (performance.now() - began) / 1000;
  const own = process.cpuUsage(before.own);
  const share = (cpuUs) => `${rounded(cpuUs / elapsed / 10_000)}%`;
  const { waits, ...counts } = tally;
  return {
    'commands/s': rounded(waits.length / elapsed),
    'p50 ms': rounded(quantile(waits, 0.5), 1),
    'p99 ms': rounded(quantile(waits, 0.99), 1),
    'peak MB': megabytes(peak),
    CPU: share((await gateway.usage()).cpuUs - before.gateway.cpuUs),
    'generator CPU': share(own.user + own.system),
    'generator lag p99': rounded(ownLag.percentile(99) / 1e6, 1),
    ...(worker && {
      'worker CPU': share((await worker.usage()).cpuUs - before.worker.cpuUs),
      'jobs owed': (await query(databaseUrl, 'TABLE owed_work')).length,
    }),
    ...counts,
  };
}

console.log(`${count} tables of four, a command a player every ${PACE_MS} ms. ${machine()}`);
const [floorSeconds, seconds] = [Number(values['floor-seconds']), Number(values.seconds)];
if (floorSeconds > 0) console.log(`The floor, for ${floorSeconds} s:`, await measureFloor(floorSeconds));
console.log(`nertz, for ${seconds} s:`, await measureNertz(seconds));
process.exit();
