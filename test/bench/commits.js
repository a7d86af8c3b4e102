// What one Postgres takes from many gateways' commits. Each stand-in for a gateway writes real moves through the real
// statement, on a connection of its own and on a gateway's tick. Usage: commits.js [gateways...]
import { cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { isRoutine } from '#nertz/protocol';
import { EventLog } from '#nertz/store';
import { quantile, rounded } from './rig/figures.js';
import { newTally, playingTable } from './rig/playing.js';
import { machine, query, startRoles } from './rig/servers.js';

const TABLES_EACH = 500;
const MOVES_A_MS_EACH = (4 * TABLES_EACH) / 1500;
const TICK_MS = 15;
const WARM_UP_MS = 5000;
const MEASURE_MS = 30_000;

const { gateway, worker, databaseUrl } = await startRoles();
await worker.stop();
const rules = { maxHands: 1, countdownMs: 0, maxLagMs: 0, idleResetMs: 1000 };
await (await playingTable(gateway.url, rules, 0, newTally())).play();
await gateway.stop();
const [played] = await query(databaseUrl, 'SELECT id FROM matches');
const moves = (await query(databaseUrl, 'SELECT body FROM events')).map(({ body }) => body).filter(isRoutine);

const newHeads = () =>
  query(
    databaseUrl,
    `WITH copies AS (
      INSERT INTO matches SELECT copy.* FROM matches AS model, generate_series(1, ${TABLES_EACH}) AS n,
        jsonb_populate_record(model, jsonb_build_object(
          'id', gen_random_uuid(), 'code', n || md5(random()::text), 'result_number', NULL)) AS copy
      WHERE model.id = '${played.id}' RETURNING id
    ) INSERT INTO match_heads SELECT id, 0, 1 FROM copies RETURNING match_id AS "matchId", seq`,
  );

/** A table's moves pile up while a commit is slow, but no more than one for each of its players. */
async function commitUntil(until, heads, record) {
  const log = new EventLog(databaseUrl, null, console.error);
  let next = 0;
  await sleep(Math.random() * TICK_MS);
  for (let last = performance.now() - TICK_MS; last < until;) {
    const began = performance.now();
    const due = Math.min(4 * TABLES_EACH, Math.round((began - last) * MOVES_A_MS_EACH));
    const appends = new Map();
    for (let count = 0; count < due; count++) {
      const head = heads[next++ % heads.length];
      if (!appends.has(head))
        appends.set(head, { matchId: head.matchId, epoch: 1, events: [], owed: [], summaryRow: null });
      appends.get(head).events.push({ ...moves[head.seq % moves.length], seq: ++head.seq });
    }
    if ((await log.commit([...appends.values()])).size < appends.size)
      throw new Error('A commit was refused');
    record(due, performance.now() - began);
    last = began;
    await sleep(Math.max(1, began + TICK_MS - performance.now()));
  }
  await log.close();
}

/** Nothing else runs, so all of the machine's work that is not this process's is Postgres's. */
async function usage() {
  const [{ wal }] = await query(databaseUrl, "SELECT (pg_current_wal_lsn() - '0/0')::float8 AS wal");
  const { user, system } = process.cpuUsage();
  const busyMs = cpus().reduce((sum, { times }) => sum + times.user + times.nice + times.sys + times.irq, 0);
  return { wal, ownUs: user + system, postgresUs: 1000 * busyMs - user - system };
}

async function measure(gateways) {
  const heads = [];
  while (heads.length < gateways) heads.push(await newHeads());
  await query(databaseUrl, 'ANALYZE');
  const until = performance.now() + WARM_UP_MS + MEASURE_MS;
  const tally = { moves: 0, times: [] };
  const record = (count, ms) => ((tally.moves += count), tally.times.push(ms));
  const running = Promise.all(heads.map((each) => commitUntil(until, each, record)));
  await sleep(WARM_UP_MS);
  const before = await usage();
  Object.assign(tally, { moves: 0, times: [] });
  await running;
  const after = await usage();
  const spent = (key) => after[key] - before[key];
  return {
    players: 4 * TABLES_EACH * gateways,
    'moves/s': rounded((1000 * tally.moves) / MEASURE_MS),
    'commits/s': rounded((1000 * tally.times.length) / MEASURE_MS),
    'p50 ms': rounded(quantile(tally.times, 0.5), 1),
    'p99 ms': rounded(quantile(tally.times, 0.99), 1),
    'Postgres µs/move': rounded(spent('postgresUs') / tally.moves),
    'Postgres cores': rounded(spent('postgresUs') / MEASURE_MS / 1000, 2),
    'own cores': rounded(spent('ownUs') / MEASURE_MS / 1000, 2),
    'WAL bytes/move': rounded(spent('wal') / tally.moves),
  };
}

const rows = {};
for (const gateways of process.argv.length > 2 ? process.argv.slice(2) : [1, 4, 16, 32, 50])
  rows[gateways] = await measure(Number(gateways));
console.log(`Gateways of ${TABLES_EACH} tables each, for ${MEASURE_MS / 1000} s. ${machine()}`);
console.table(rows);
process.exit();
