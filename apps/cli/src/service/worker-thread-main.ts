// The entry of the thread in which `nertz serve` runs its worker.
import { once } from 'node:events';
import { constants, getPriority, setPriority } from 'node:os';
import { parentPort } from 'node:worker_threads';
import { UserError } from '../user-error.js';
import { Lifetime } from './lifetime.js';
import { readSettings } from './settings.js';
import type { ThreadReport, ThreadRequest } from './worker-thread.js';

if (parentPort === null) throw new Error('This runs only as a thread');
// Tables get the processor first, even while this loads. Only on Linux does it apply to the one thread.
if (process.platform === 'linux')
  setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
const { openQueues, openStorage } = await import('./backends.js');
const { startWorker } = await import('@nertz/worker');

const port = parentPort;
const report = (message: ThreadReport): void => port.postMessage(message);
const nextRequest = async (): Promise<ThreadRequest> => ((await once(port, 'message')) as [ThreadRequest])[0];

async function run(gatewayUrl: string, lifetime: Lifetime): Promise<void> {
  const settings = readSettings(process.env);
  const storage = await openStorage(settings, 'attach', lifetime, { serving: true });
  const queues = await openQueues(settings, storage, lifetime);
  const worker = await startWorker({
    ...storage,
    queues,
    gatewayUrl,
    keepBotMatchDays: settings.NERTZ_KEEP_BOT_MATCH_DAYS,
  });
  lifetime.onStop(() => worker.stop());
  report({ type: 'started' });
  await Promise.race([nextRequest(), lifetime.untilEnded()]);
}

try {
  const request = await nextRequest();
  if (request.type === 'start') await Lifetime.run((lifetime) => run(request.gatewayUrl, lifetime));
  report({ type: 'stopped' });
} catch (error) {
  if (!(error instanceof UserError)) throw error;
  report({ type: 'failed', message: error.message });
}
