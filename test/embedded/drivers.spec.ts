import { once } from 'node:events';
import { afterAll, afterEach, beforeAll, expect, it } from '@jest/globals';
import { createPostgresBackend, Queue, setDefaultBackendFactory, Worker } from 'bullmq';
import { DataSource, EntitySchema } from 'typeorm';
import { startEmbedded } from '#nertz/embedded';
import { until } from './clients.js';
import { initialisedFolder, removeFolders } from './folders.js';
import { killProcesses, launch } from './processes.js';

const Score = new EntitySchema({
  name: 'score',
  columns: { round: { type: Number, primary: true }, detail: { type: 'jsonb' } },
});
const opened = [];
let folder, embedded, connection, source;

beforeAll(async () => {
  folder = await initialisedFolder();
  embedded = await startEmbedded(folder);
  setDefaultBackendFactory(createPostgresBackend);
  connection = { connectionString: embedded.url, migrate: true };
  source = new DataSource({ type: 'postgres', url: embedded.url, entities: [Score], synchronize: true });
  await source.initialize();
});
afterEach(async () => {
  await killProcesses();
  for (const resource of opened.splice(0)) await resource.close();
});
afterAll(async () => {
  await source.destroy();
  await embedded.stop();
  await removeFolders();
});

it('runs BullMQ jobs side by side, each in a TypeORM transaction', async () => {
  const rounds = Array.from({ length: 20 }, (_, round) => round);
  let started = 0;
  const score = async ({ data: { round } }) => {
    started++;
    await until(() => started >= 4);
    await source.transaction(async (manager) => {
      await manager.insert(Score, { round, detail: { points: round * 2 } });
      if (round === 13) throw new Error('unlucky');
    });
  };
  // Both migrate the empty database at once.
  const queue = new Queue('scores', { connection });
  opened.push(new Worker('scores', score, { connection, concurrency: 4 }), queue);
  await Promise.all(rounds.map((round) => queue.add('score', { round })));
  await until(async () => (await queue.getJobCountByTypes('completed', 'failed')) === rounds.length);

  expect(await queue.getFailed()).toMatchObject([{ data: { round: 13 }, failedReason: 'unlucky' }]);
  expect(await source.manager.find(Score, { order: { round: 'ASC' } })).toEqual(
    rounds.filter((round) => round !== 13).map((round) => ({ round, detail: { points: round * 2 } })),
  );
});

it('wakes an idle worker for a job from another process', async () => {
  // The worker would not look again for an hour, so only a notification can wake it.
  const worker = new Worker('greetings', async ({ data }) => data.from, { connection, drainDelay: 3600 });
  opened.push(worker);
  await once(worker, 'drained');
  const completed = once(worker, 'completed');
  const producer = launch('producer.js', [folder, 'greetings']);
  expect(await producer.ended).toEqual({ code: 0, output: '' });
  expect((await completed)[1]).toBe(producer.child.pid);
});
