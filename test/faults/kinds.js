import { setTimeout as sleep } from 'node:timers/promises';

const PAST_JOB_LOCK_MS = 11_000;
const AWAY_MS = 1000;

const stopsOwner = (signal) => async (site, recovery) => {
  const { gateway, ids } = await site.busiest();
  recovery.begin();
  const code = await gateway.child.stop(signal);
  if (signal === 'SIGTERM' && code !== 0)
    throw new Error(`A gateway did not stop cleanly: ${gateway.child.output}`);
  const times = await recovery.end(ids);
  await site.replace(gateway);
  return times;
};

/** Each strikes, waits until play has resumed, makes the site whole again, and gives the times of recovery. */
export const CLUSTER_FAULTS = {
  'SIGSTOP of an owner': async (site, recovery) => {
    const { gateway, ids } = await site.busiest();
    recovery.begin();
    gateway.child.process.kill('SIGSTOP');
    const times = await recovery.end(ids);
    gateway.child.process.kill('SIGCONT');
    return times;
  },

  'kill -9 of a worker': async (site, recovery) => {
    recovery.begin();
    await site.workers.shift().stop('SIGKILL');
    const times = await recovery.end();
    await site.addWorker();
    return times;
  },

  'kill -9 of an owner': stopsOwner('SIGKILL'),

  'Redis restarted empty': async (site, recovery) => {
    await site.redis.stop();
    // Its bots are summoned in vain.
    await recovery.crowd.open(1);
    await sleep(AWAY_MS);
    await site.redis.start();
    recovery.begin();
    return recovery.end();
  },

  'SIGSTOP of a worker': async (site, recovery) => {
    const worker = site.workers.shift();
    site.workers.push(worker);
    recovery.begin();
    worker.process.kill('SIGSTOP');
    const [times] = await Promise.all([recovery.end(), sleep(PAST_JOB_LOCK_MS)]);
    worker.process.kill('SIGCONT');
    return times;
  },

  'SIGTERM of an owner': stopsOwner('SIGTERM'),

  'Postgres restarted': async (site, recovery) => {
    await site.postgres.stop();
    await sleep(AWAY_MS);
    await site.postgres.start();
    recovery.begin();
    return recovery.end();
  },
};

export const EMBEDDED_FAULTS = {
  'kill -9 of the embedded server': async (site, recovery) => {
    recovery.begin();
    await site.server.stop('SIGKILL');
    await site.start();
    return recovery.end();
  },
};
