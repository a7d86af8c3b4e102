import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { afterEach, beforeEach, describe, expect, it } from '@jest/globals';
import { Queues } from '@nertz/queue';
import { openDatabase } from '@nertz/store';
import { Gate } from '../faults/gate.js';
import { freshBackend, queryAt } from './backend.js';
import { describeCluster } from './cluster.js';
import { runNertz } from './process.js';
import { eventually } from './server.js';
import { PGBOUNCER, runsAJob, serveAMatch, startPgBouncer, withQueues } from './setups.js';

let backend, url;

function withUrl(changes: Partial<URL>, base = url) {
  return Object.assign(new URL(base), changes).href;
}

/** A way to the database that hangs up on the nth connection. */
async function dropping(nth: number) {
  let count = 0;
  const gate = await new Gate(() => (++count === nth ? undefined : Number(new URL(url).port))).start();
  return { url: withUrl({ port: gate.port }), hasDropped: () => count >= nth, stop: () => gate.stop() };
}

describeCluster('set-ups of Postgres', () => {
  beforeEach(async () => {
    backend = await freshBackend();
    url = backend.env.DATABASE_URL;
  });
  afterEach(() => backend.remove());

  describe('a lost connection', () => {
    it('ends a start with its cause, or is replaced, whichever one it is', async () => {
      const outcomes = new Set();
      for (let nth = 1, dropped = true; dropped; nth++) {
        const way = await dropping(nth);
        const failure = await withQueues({ DATABASE_URL: way.url }, runsAJob).catch((error) => error);
        dropped = way.hasDropped();
        await way.stop();
        outcomes.add(`${dropped ? 'dropped' : 'kept'}: ${failure?.constructor.name ?? 'ran'}`);
      }
      expect(outcomes).toEqual(new Set(['dropped: ran', 'dropped: UserError', 'kept: ran']));
    });

    it("ends a start with one line if it is the event log's", async () => {
      let commitConnections = 0;
      const proxy = createServer((client) =>
        client
          .on('error', () => {})
          .once('data', (startup) => {
            if (startup.includes('nertz commits') && ++commitConnections === 1) return client.destroy();
            const server = connect(Number(new URL(url).port), '127.0.0.1').on('error', () => {});
            server.write(startup);
            client.pipe(server).pipe(client);
          }),
      );
      await once(proxy.listen(0, '127.0.0.1'), 'listening');
      const DATABASE_URL = withUrl({ port: proxy.address().port, search: 'sslmode=disable' });
      const run = await runNertz(['serve'], { PORT: '0', DATABASE_URL }).finally(() => proxy.close());
      const line = /^nertz: The database failed during the start: .+\n$/;
      expect(run).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(line) });
    });

    it('is replaced under a running worker', async () => {
      let runs = 0;
      const gate = await new Gate(() => Number(new URL(url).port)).start();
      const queues = new Queues({ databaseUrl: withUrl({ port: gate.port }), redisUrl: null }, () => {});
      const worker = queues.work('bots', 1, async () => {
        runs++;
      });
      const request = () => queues.requestBot({ matchId: randomUUID(), playerId: 'bot-1' });
      await request();
      await eventually(() => expect(runs).toBe(1));
      gate.shut();
      await expect(queues.check()).rejects.toThrow(/Connection terminated|ECONNRESET|EPIPE/);
      gate.open();
      await eventually(request);
      await eventually(() => expect(runs).toBe(2));
      await worker.close();
      await queues.close();
      await gate.stop();
    });
  });

  it('waits between tries while it cannot fetch a job', async () => {
    const failedAt = [];
    const queues = new Queues({ databaseUrl: url, redisUrl: null }, () => failedAt.push(performance.now()));
    await queues.ready();
    await backend.query('ALTER SCHEMA bullmq RENAME TO away');
    const worker = queues.work('bots', 1, async () => {});
    await eventually(() => expect(failedAt.length).toBeGreaterThanOrEqual(3));
    // One of the three may come from the check for stalled jobs. A slow machine only widens the gap.
    expect(failedAt[2] - failedAt[0]).toBeGreaterThan(400);
    await worker.close();
    await queues.close();
  });

  it('keeps apart the jobs of two servers whose URLs name different schemas', async () => {
    await backend.query('CREATE SCHEMA north; CREATE SCHEMA south');
    const inSchema = (name) => ({ DATABASE_URL: `${url}?options=-c%20search_path%3D${name}` });
    await withQueues(inSchema('north'), async (north) => {
      await north.requestBot({ matchId: randomUUID(), playerId: 'bot-1' });
      await withQueues(inSchema('south'), async (south) => {
        expect(await south.depths()).toContainEqual({ queue: 'bots', waiting: 0, active: 0 });
        await runsAJob(south);
      });
      expect(await north.depths()).toContainEqual({ queue: 'bots', waiting: 1, active: 0 });
    });
    await expect(withQueues(inSchema('west'), runsAJob)).rejects.toThrow(
      'Create the schema that search_path names',
    );
  });

  it('runs jobs with other options, unless they make the database read-only', async () => {
    await withQueues({ DATABASE_URL: `${url}?options=-c%20statement_timeout%3D60s` }, runsAJob);
    const readOnly = { DATABASE_URL: `${url}?options=-c%20default_transaction_read_only%3Don` };
    await expect(withQueues(readOnly, runsAJob)).rejects.toThrow('It is read-only');
  });

  describe('a role with few privileges', () => {
    let role, start;
    beforeEach(async () => {
      role = `role_${randomUUID().slice(0, 8)}`;
      await backend.query(`CREATE ROLE ${role} LOGIN; REVOKE CREATE ON SCHEMA public FROM public`);
      start = () => withQueues({ DATABASE_URL: withUrl({ username: role }) }, runsAJob);
    });
    afterEach(() => backend.query(`DROP OWNED BY ${role} CASCADE; DROP ROLE ${role}`));

    it('is told at each step what it needs, and then works', async () => {
      await expect(start()).rejects.toThrow('Grant the role USAGE and CREATE on that schema');
      await backend.query(`GRANT CREATE ON SCHEMA public TO ${role}`);
      const remedy = `CREATE SCHEMA "bullmq" AUTHORIZATION ${role}`;
      await expect(start()).rejects.toThrow(remedy);
      await backend.query(remedy);
      await start();
    });

    it("works in another's tables, once it may write to them", async () => {
      await withQueues({ DATABASE_URL: url }, async () => {});
      await expect(start()).rejects.toThrow(`The role ${role} may not write to its tables`);
      const grant = (schema) =>
        backend.query(`GRANT USAGE ON SCHEMA ${schema} TO ${role};
          GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA ${schema} TO ${role};
          GRANT USAGE ON ALL SEQUENCES IN SCHEMA ${schema} TO ${role}`);
      await grant('public');
      await expect(start()).rejects.toThrow(`Make ${role} the owner of the schema "bullmq"`);
      await grant('bullmq');
      await start();
    });
  });

  (PGBOUNCER || process.env.NERTZ_TEST_ALL ? describe : describe.skip)('behind PgBouncer', () => {
    let bouncer;
    beforeEach(async () => (bouncer = await startPgBouncer(url)));
    afterEach(() => bouncer.stop());

    it('plays a match in transaction mode, with the queues in Postgres', async () => {
      const log = await serveAMatch({ DATABASE_URL: bouncer.urlFor('transaction') }, url);
      expect(log.filter(({ level }) => level === 'error')).toEqual([]);
    });

    it('runs jobs in session mode, and with Redis in either mode', async () => {
      for (const [mode, REDIS_URL] of [
        ['session', ''],
        ['session', backend.env.REDIS_URL],
        ['transaction', backend.env.REDIS_URL],
      ])
        await expect(
          withQueues({ DATABASE_URL: bouncer.urlFor(mode), REDIS_URL }, runsAJob),
        ).resolves.toBeUndefined();
    });

    it('limits idle transactions, and leaves no setting behind for the next client', async () => {
      const pooled = bouncer.urlFor('transaction');
      const settings = `SELECT current_setting('idle_in_transaction_session_timeout') AS idle, current_setting('search_path') AS path`;
      const database = await openDatabase(pooled, () => {}, true);
      expect(await database.transaction((manager) => manager.query(settings))).toMatchObject([
        { idle: '10s' },
      ]);
      await database.destroy();
      await withQueues({ DATABASE_URL: pooled }, runsAJob);
      expect(await queryAt(pooled, settings)).toEqual(await backend.query(settings));
    });

    it('says what to do about statement mode, and about options that it refuses', async () => {
      const start = (DATABASE_URL) => withQueues({ DATABASE_URL }, runsAJob);
      await expect(start(bouncer.urlFor('statement'))).rejects.toThrow('pool_mode to transaction or session');
      await expect(start(`${bouncer.urlFor('session')}?options=-c%20geqo%3Doff`)).rejects.toThrow(
        'ALTER ROLE',
      );
    });
  });
});
