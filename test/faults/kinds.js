import { setTimeout as sleep } from 'node:timers/promises';

const PAST_JOB_LOCK_MS = 11_000;
const AWAY_MS = 1000;

const stopsOwner = (signal) => async (deployment, recovery) => {
  const { gateway, ids } = await deployment.busiest();
  recovery.begin();
  const code = await gateway.child.stop(signal);
  if (signal === 'SIGTERM' && code !== 0)
    throw new Error(`A gateway did not stop cleanly: ${gateway.child.output}`);
  const times = await recovery.end(ids);
  await deployment.replace(gateway);
  return times;
};

/** Each strikes, waits until play has resumed, makes the deployment whole again, and gives the times of recovery. */
export const CLUSTER_FAULTS = {
  'SIGSTOP of an owner': async (deployment, recovery) => {
    const { gateway, ids } = await deployment.busiest();
    recovery.begin();
    gateway.child.process.kill('SIGSTOP');
    const times = await recovery.end(ids);
    gateway.child.process.kill('SIGCONT');
    return times;
  },

  'kill -9 of a worker': async (deployment, recovery) => {
    recovery.begin();
    await deployment.workers.shift().stop('SIGKILL');
    const times = await recovery.end();
    await deployment.addWorker();
    return times;
  },

  'kill -9 of an owner': stopsOwner('SIGKILL'),

  'Redis restarted empty': async (deployment, recovery) => {
    await deployment.redis.stop();
    // Its bots are summoned in vain.
    await recovery.load.open(1);
    await sleep(AWAY_MS);
    await deployment.redis.start();
    recovery.begin();
    return recovery.end();
  },

  'SIGSTOP of a worker': async (deployment, recovery) => {
    const worker = deployment.workers.shift();
    deployment.workers.push(worker);
    recovery.begin();
    worker.process.kill('SIGSTOP');
    const [times] = await Promise.all([recovery.end(), sleep(PAST_JOB_LOCK_MS)]);
    worker.process.kill('SIGCONT');
    return times;
  },

  'SIGTERM of an owner': stopsOwner('SIGTERM'),

  'Postgres restarted': async (deployment, recovery) => {
    await deployment.postgres.stop();
    await sleep(AWAY_MS);
    await deployment.postgres.start();
    recovery.begin();
    return recovery.end();
  },
};

export const EMBEDDED_FAULTS = {
  'kill -9 of the embedded server': async (deployment, recovery) => {
    recovery.begin();
    await deployment.server.stop('SIGKILL');
    await deployment.start();
    return recovery.end();
  },
};
