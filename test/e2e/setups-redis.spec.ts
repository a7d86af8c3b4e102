import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { Redis } from 'ioredis';
import { limitsRedis } from '../../apps/gateway/src/limits/limits-redis.js';
import { Gate } from '../faults/gate.js';
import { freePort } from '../free-port.js';
import { Cluster, describeCluster } from './cluster.js';
import { Nertz } from './process.js';
import { eventually } from './server.js';
import { logOf, runsAJob, startRedis, withQueues } from './setups.js';

describeCluster('set-ups of Redis', () => {
  const cluster = new Cluster();
  let primary, replica;
  const start = (REDIS_URL: string) => withQueues({ ...cluster.backend.env, REDIS_URL }, runsAJob);

  async function tell({ url }, ...[command, ...args]: string[]) {
    const redis = new Redis(url);
    await redis.call(command, ...args).finally(() => redis.disconnect());
  }

  beforeAll(async () => {
    await cluster.start();
    primary = await startRedis('--maxmemory-policy', 'allkeys-lru');
    replica = await startRedis('--replicaof', '127.0.0.1', String(primary.port));
  });
  afterAll(() => Promise.all([cluster.stop(), primary.stop(), replica.stop()]));

  it('refuses a replica', async () => {
    await expect(start(replica.url)).rejects.toThrow(
      'Cannot use Redis at REDIS_URL: It is a read-only replica',
    );
  });

  it.each(['16', 'nertz'])('refuses the database number %s', async (number) => {
    await expect(start(`${primary.url}/${number}`)).rejects.toThrow('Its database number does not exist');
  });

  it('refuses a cluster', async () => {
    const node = await startRedis('--cluster-enabled', 'yes', '--cluster-port', await freePort());
    try {
      await expect(start(node.url)).rejects.toThrow('It is a cluster');
      await tell(node, 'cluster', 'addslotsrange', '0', '16383');
      for (const path of ['', '/1']) await expect(start(node.url + path)).rejects.toThrow('It is a cluster');
    } finally {
      await node.stop();
    }
  });

  it('tells a user what it must be allowed', async () => {
    const url = `redis://ada:secret@127.0.0.1:${primary.port}`;
    await tell(primary, 'acl', 'setuser', 'ada', 'on', '>secret', '~other:*', '+@all');
    await expect(start(url)).rejects.toThrow('the keys ~nertz:* and the commands +@all -@admin');
    await tell(primary, 'acl', 'setuser', 'ada', 'resetkeys', '~nertz:*', '+@all', '-@admin');
    await start(url);
  });

  it("is not ready while its Redis is a replica, follows a failover, and logs BullMQ's warning once", async () => {
    let target = primary;
    // Like a name in DNS: when it moves, open connections stay where they are.
    const address = await new Gate(() => target.port).start();
    const env = { ...cluster.backend.env, REDIS_URL: `redis://127.0.0.1:${address.port}` };
    const port = await freePort();
    // On another Redis database, so that it leaves this process its jobs.
    const worker = new Nertz(['worker'], {
      ...env,
      REDIS_URL: `${env.REDIS_URL}/1`,
      NERTZ_WORKER_PORT: port,
      NERTZ_GATEWAY_URL: `http://127.0.0.1:${port}`,
    });
    const limits = limitsRedis(env.REDIS_URL, () => {});
    const readiness = async () => (await fetch(`http://127.0.0.1:${port}/readyz`)).status;
    try {
      await Promise.all([worker.prints(/is running/), limits.connect()]);
      await withQueues(env, async (queues) => {
        const reported = [];
        const running = queues.work('reports', 1, async ({ data }) => void reported.push(data.hand));
        await running.waitUntilReady();
        await eventually(async () => expect(await readiness()).toBe(200));

        await tell(replica, 'replicaof', 'no', 'one');
        await tell(primary, 'replicaof', '127.0.0.1', String(replica.port));
        expect(await readiness()).toBe(503);
        await expect(limits.incr('count')).rejects.toThrow('READONLY');

        target = replica;
        await eventually(async () => expect(await readiness()).toBe(200));
        await eventually(() => limits.incr('count'));
        await eventually(() => queues.orderReport({ matchId: 'match', hand: 1 }));
        await eventually(() => expect(reported).toContain(1));
        await running.close();
      });
    } finally {
      limits.disconnect();
      await worker.signal('SIGKILL');
      await address.stop();
    }
    const lines = logOf(worker);
    expect(lines.filter(({ msg }) => msg.includes('Eviction policy'))).toMatchObject([{ level: 'warn' }]);
  });
});
