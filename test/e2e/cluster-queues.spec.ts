import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { Queues } from '@nertz/queue';
import { freshBackend } from './backend.js';
import { describeCluster } from './cluster.js';
import { eventually } from './server.js';

// In this order: BullMQ's choice of Postgres holds for the rest of the process.
for (const name of ['Redis', 'Postgres']) {
  describeCluster(`queues on ${name}`, () => {
    let backend, queues;

    beforeAll(async () => {
      backend = await freshBackend();
      const { DATABASE_URL: databaseUrl, REDIS_URL } = backend.env;
      queues = new Queues({ databaseUrl, redisUrl: name === 'Redis' ? REDIS_URL : null }, () => {});
      await queues.ready();
    });
    afterAll(async () => {
      await queues.close();
      await backend.remove();
    });

    it('run a bot for a place whose earlier job is still running', async () => {
      const ends = [];
      const worker = queues.work('bots', 2, () => new Promise((resolve) => ends.push(resolve)));
      const place = { matchId: randomUUID(), playerId: 'bot-1' };
      for (const jobs of [1, 2]) {
        await queues.requestBot(place);
        await eventually(() => expect(ends).toHaveLength(jobs));
      }
      for (const end of ends) end();
      await worker.close();
    });

    it('hold one waiting job for a place, however often its table asks', async () => {
      const place = { matchId: randomUUID(), playerId: 'bot-1' };
      for (let asked = 0; asked < 3; asked++) await queues.requestBot(place, 'bot-matches');
      expect(await queues.depths()).toContainEqual({ queue: 'bot-matches', waiting: 1, active: 0 });
    });

    it('run owed work again under the id of a job that failed or finished', async () => {
      let runs = 0;
      const worker = queues.work('derived', 1, async () => {
        if (++runs === 1) throw new Error('The first run fails');
      });
      const work = { kind: 'facts', matchId: randomUUID(), seq: 9 };
      await eventually(async () => {
        await queues.owe([work]);
        expect(runs).toBeGreaterThanOrEqual(3);
      });
      await worker.close();
    });
  });
}
