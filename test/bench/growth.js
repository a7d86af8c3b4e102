// What grows with a match, with the log, and with the matches that a gateway has seen. Usage: growth.js [part...]
import { setTimeout as sleep } from 'node:timers/promises';
import { median, megabytes, rounded } from './rig/figures.js';
import { newTally, playingTable } from './rig/playing.js';
import { machine, query, startRoles } from './rig/servers.js';
import { call, several, turningTable } from './rig/tables.js';
import { measureTurning } from './rig/turning.js';
import { LightClient } from './rig/light-client.js';

const LOG_SIZE = 10_000_000;
const BATCH = 100;
const hundredTables = ({ url }) => several(100, () => turningTable(url));
const endAll = (tables) => several(tables.length, (index) => tables[index].end());
const one = async (databaseUrl, text, values) =>
  Object.values((await query(databaseUrl, text, values))[0])[0];

async function freshRun(gateway) {
  const tables = await hundredTables(gateway);
  const run = await measureTurning(gateway, tables);
  await endAll(tables);
  return run;
}

/** Alternates with new matches on a gateway and a database of their own, because the machine's speed drifts. */
async function besideNew(label, grownRun) {
  const { gateway, worker } = await startRoles();
  await worker.stop();
  await freshRun(gateway);
  const runs = { new: [], [label]: [] };
  for (let round = 0; round < 5; round++) {
    runs.new.push(await freshRun(gateway));
    runs[label].push(await grownRun());
  }
  await gateway.stop();
  for (const [name, each] of Object.entries(runs)) {
    const [perSecond, cpuUs] = ['perSecond', 'cpuUs'].map((key) =>
      rounded(median(each.map((run) => run[key]))),
    );
    console.log(`${name}: ${perSecond} moves a second, ${cpuUs} µs of CPU a move`);
  }
}

async function match({ gateway }) {
  const tables = await hundredTables(gateway);
  const length = async () => (await call(gateway.url, 'GET', `/v1/matches/${tables[0].matchId}/view`)).seq;
  await measureTurning(gateway, tables);
  const oneRun = await length();
  while ((await length()) < 10 * oneRun) await measureTurning(gateway, tables);
  await besideNew(`from event ${await length()}, after ${oneRun} in the first run`, () =>
    measureTurning(gateway, tables),
  );
}

async function log({ gateway, worker, databaseUrl }) {
  await worker.stop();
  await freshRun(gateway);
  // Copies of real rows under random match ids, which spread over the index as real ones do.
  const count = () => one(databaseUrl, 'SELECT count(*)::int FROM events');
  for (let size = await count(); size < LOG_SIZE; size = await count()) {
    await query(
      databaseUrl,
      `WITH ids AS MATERIALIZED (SELECT gen_random_uuid() AS id FROM generate_series(1, 4000)),
        sample AS MATERIALIZED (SELECT * FROM events WHERE match_id = (SELECT id FROM matches LIMIT 1))
      INSERT INTO events SELECT id, seq, version, type, body FROM ids, sample LIMIT $1`,
      [LOG_SIZE - size],
    );
  }
  for (const upkeep of ['VACUUM ANALYZE events', 'CHECKPOINT']) await query(databaseUrl, upkeep);
  await besideNew(`with ${await count()} events in the log`, () => freshRun(gateway));
}

async function load({ gateway, databaseUrl }) {
  const { matchId, clients, turners } = await turningTable(gateway.url);
  const turnTimes = async (turn) => {
    for (let count = 0; count < 2500; count++) await new Promise(turn);
  };
  await Promise.all(turners.map(turnTimes));
  for (const client of clients) client.close();
  const times = [];
  let seq;
  for (let round = 0; round < 7; round++) {
    const owner = () => one(databaseUrl, 'SELECT owner FROM match_heads WHERE match_id = $1', [matchId]);
    while ((await owner()) !== null) await sleep(200);
    const client = await LightClient.open(gateway.url);
    const began = performance.now();
    ({ seq } = (await client.request('join', { matchId })).view);
    times.push(performance.now() - began);
    client.close();
  }
  console.log(
    `Joining an unloaded match of ${seq} events: median ${rounded(median(times))} ms, first ${rounded(times[0])} ms`,
  );
}

async function playOneHandMatches({ url }, databaseUrl, count) {
  const rules = { maxHands: 1, countdownMs: 0, maxLagMs: 0, idleResetMs: 1000 };
  await several(count, async () => (await playingTable(url, rules, 0, newTally())).play(), 50);
  while ((await one(databaseUrl, 'SELECT count(*)::int FROM owed_work')) > 0) await sleep(500);
}

async function memory({ gateway, worker, databaseUrl }) {
  async function afterMatches(count) {
    await playOneHandMatches(gateway, databaseUrl, count);
    await sleep(6000);
    const { heapUsed, rss } = await gateway.usage('collect');
    const workerHeap = (await worker.usage('collect')).heapUsed;
    return `gateway heap ${megabytes(heapUsed)} MB (resident ${megabytes(rss)}), worker heap ${megabytes(workerHeap)} MB`;
  }
  console.log(`After 100 one-hand matches, to warm up: ${await afterMatches(100)}`);
  console.log(`After 1,000 more: ${await afterMatches(1000)}`);
}

/** Counts the files on disk, indexes and dead rows included, over later batches that reuse what earlier ones freed. */
async function stored({ gateway, databaseUrl }) {
  async function afterBatches(count) {
    for (let batch = 0; batch < count; batch++) {
      await playOneHandMatches(gateway, databaseUrl, BATCH);
      // Autovacuum does the same, at its own pace.
      await query(databaseUrl, 'VACUUM');
    }
    return query(
      databaseUrl,
      `SELECT relname, pg_total_relation_size(relid)::float8 AS bytes FROM pg_stat_user_tables
      WHERE schemaname = 'public' ORDER BY relname`,
    );
  }
  const [before, after] = [await afterBatches(2), await afterBatches(5)];
  const grown = after.map(({ relname, bytes }, at) => [relname, (bytes - before[at].bytes) / (5 * BATCH)]);
  const total = grown.reduce((sum, [, bytes]) => sum + bytes, 0);
  const events = await one(databaseUrl, 'SELECT avg(seq)::int FROM match_heads');
  console.log(
    `A one-hand match of ${events} events, with all that follows from it: ${rounded(total / 1000, 1)} kB`,
  );
  console.log(
    grown.flatMap(([name, bytes]) => (bytes >= 100 ? `${name} ${rounded(bytes / 1000, 1)}` : [])).join(', '),
  );
}

const PARTS = { match, load, memory, stored, log };
console.log(machine());
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) {
  const roles = await startRoles();
  await PARTS[name](roles);
  await Promise.all([roles.worker.stop(), roles.gateway.stop()]);
}
process.exit();
