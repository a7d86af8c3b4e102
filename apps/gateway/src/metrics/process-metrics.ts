import { setTimeout as sleep } from 'node:timers/promises';
import type { QueueDepth, Queues } from '@nertz/queue';
import { collectDefaultMetrics, Gauge, Registry } from 'prom-client';

const WAIT_FOR_QUEUES_MS = 2000;

/** What gateways and workers both report: the process, its event loop and the job queues. */
export function processMetrics(queues: Queues): Registry {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  // Scrapes share one question, so that a backend that hangs is not asked again and again.
  let asking: Promise<QueueDepth[]> | null = null;
  new Gauge({
    name: 'nertz_queue_jobs',
    help: 'Jobs in each queue, across the whole service; absent while the queues are out of reach',
    labelNames: ['queue', 'state'],
    registers: [registry],
    async collect(): Promise<void> {
      asking ??= queues
        .depths()
        .catch(() => [])
        .finally(() => (asking = null));
      const depths = await Promise.race([asking, sleep(WAIT_FOR_QUEUES_MS, [], { ref: false })]);
      this.reset();
      for (const { queue, waiting, active } of depths) {
        this.set({ queue, state: 'waiting' }, waiting);
        this.set({ queue, state: 'active' }, active);
      }
    },
  });
  return registry;
}
