// More tables than one gateway can hold ask to play. Usage: overload.js [--embedded] [--shedding off] TABLES
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { megabytes, quantile, rounded } from './rig/figures.js';
import { newTally, playingTable } from './rig/playing.js';
import { machine, startNertz, startRoles } from './rig/servers.js';

const PACE_MS = 1500;
const ARRIVE_OVER_MS = 30_000;
const SETTLE_MS = 30_000;
const MEASURE_MS = 120_000;
const TRY_AGAIN_MS = 30_000;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { embedded: { type: 'boolean' }, shedding: { type: 'string', default: 'on' } },
});
const count = Number(positionals[0] ?? 2000);
const env = { NERTZ_SHEDDING: values.shedding };
const folder = await mkdtemp(join(tmpdir(), 'nertz-overload-'));
const server = values.embedded
  ? await startNertz('serve', { ...env, NERTZ_DATA_DIR: folder })
  : (await startRoles(env)).gateway;
const tally = newTally();
let playing = 0;
let refusals = 0;

/** Four people who try again a while after each refusal, and open another match when theirs ends. */
async function party() {
  await sleep(Math.random() * ARRIVE_OVER_MS);
  for (;;) {
    const match = await playingTable(server.url, { maxHands: 3 }, PACE_MS, tally).catch(() => null);
    if (match === null) {
      refusals++;
      await sleep(TRY_AGAIN_MS * (0.5 + Math.random()));
    } else {
      playing++;
      await match.play();
      playing--;
    }
  }
}

for (let index = 0; index < count; index++) void party();
await sleep(ARRIVE_OVER_MS + SETTLE_MS);
tally.waits = [];
await sleep(MEASURE_MS);
console.log(`${count} tables of four ask to play, with shedding ${values.shedding}. ${machine()}`);
console.log({
  'tables playing': playing,
  refusals,
  'commands/s': rounded((1000 * tally.waits.length) / MEASURE_MS),
  'p50 ms': rounded(quantile(tally.waits, 0.5)),
  'p99 ms': rounded(quantile(tally.waits, 0.99)),
  'sockets dropped': tally.dropped,
  MB: megabytes((await server.usage()).rss),
});
await server.stop();
await rm(folder, { recursive: true });
process.exit();
