import { afterEach, expect, it, jest } from '@jest/globals';
import { startEmbedded } from '#nertz/embedded';
import { closeClients, column, connect, until } from './clients.js';
import { emptyFolder, initialisedFolder, removeFolders } from './folders.js';

const stops = [];

async function start(...args: Parameters<typeof startEmbedded>) {
  const embedded = await startEmbedded(...args);
  stops.push(embedded.stop);
  return embedded.url;
}

afterEach(async () => {
  jest.useRealTimers();
  await closeClients();
  for (const stop of stops.splice(0)) await stop();
  await removeFolders();
});

it('holds one moment, although pages are written all through the copy', async () => {
  const dataDir = await initialisedFolder();
  const url = await start(dataDir);
  const client = await connect(url);
  // One row a page, and more pages than Postgres keeps in memory.
  await client.query(`CREATE TABLE counters (id int PRIMARY KEY, count int, pad text) WITH (fillfactor = 10);
    INSERT INTO counters SELECT generate_series(1, 6000), 0, repeat('x', 500); CHECKPOINT`);
  let copying = true;
  const writes = (async () => {
    while (copying) await client.query('UPDATE counters SET count = count + 1');
  })();
  await until(async () => (await column(client, 'SELECT count FROM counters WHERE id = 1'))[0] > 0);
  const copy = await start(await emptyFolder(), { copyOf: { dataDir, url } }).finally(
    () => (copying = false),
  );
  await writes;
  const { rows } = await (
    await connect(copy)
  ).query('SELECT count > 0 AS counted, count(*)::int AS rows FROM counters GROUP BY count');
  expect(rows).toEqual([{ counted: true, rows: 6000 }]);
});

it('puts checkpoints off for as long as a copier is connected', async () => {
  const folder = await initialisedFolder();
  jest.useFakeTimers({ doNotFake: ['nextTick', 'setImmediate', 'setTimeout', 'clearTimeout'] });
  const url = await start(folder);
  const [client, copier] = [await connect(url), await connect(`${url}&application_name=nertz%20copy`)];
  const checkpoint = async () => (await column(client, 'SELECT redo_lsn FROM pg_control_checkpoint()'))[0];
  const vacuums = "SELECT vacuum_count::int FROM pg_stat_user_tables WHERE relname = 'busy'";
  const before = await checkpoint();
  await client.query('CREATE TABLE busy (n int)');
  for (const round of [1, 2]) {
    await client.query('INSERT INTO busy SELECT generate_series(1, 500); DELETE FROM busy');
    jest.advanceTimersByTime(60_000);
    await until(async () => (await column(client, vacuums))[0] === round);
  }
  expect(await checkpoint()).toBe(before);
  await copier.end();
  await until(async () => {
    jest.advanceTimersByTime(60_000);
    return (await checkpoint()) !== before;
  });
});
