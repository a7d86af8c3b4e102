import { setTimeout as sleep } from 'node:timers/promises';
import { databaseSize } from '@nertz/embedded';
import { PROJECTIONS } from '@nertz/projections';
import type { Queues } from '@nertz/queue';
import { OwedWorkStore, SpaceStore } from '@nertz/store';
import { collectDefaultMetrics, Gauge, Registry } from 'prom-client';
import type { DataSource } from 'typeorm';
import { registerDiskGauges } from './disk-metrics.js';

const WAIT_FOR_BACKEND_MS = 2000;
/** Measuring visits every file, and anyone may scrape. */
const KEEP_SIZE_MS = 10_000;

/** Null if the backend fails or is slow. Scrapes share one question, so that one that hangs is not asked again and again. */
function shared<Answer>(ask: () => Promise<Answer>): () => Promise<Answer | null> {
  let asking: Promise<Answer | null> | null = null;
  return () => {
    asking ??= ask()
      .catch(() => null)
      .finally(() => (asking = null));
    return Promise.race([asking, sleep(WAIT_FOR_BACKEND_MS, null, { ref: false })]);
  };
}

function registerSizeGauge(registry: Registry, sizeInBytes: () => Promise<number>): void {
  const measure = shared(sizeInBytes);
  let keptUntil = -Infinity;
  new Gauge({
    name: 'nertz_database_size_bytes',
    help: "The database's size on disk; absent while it is out of reach",
    registers: [registry],
    async collect(): Promise<void> {
      if (performance.now() < keptUntil) return;
      const size = await measure();
      if (size === null) return this.remove({});
      this.set(size);
      keptUntil = performance.now() + KEEP_SIZE_MS;
    },
  });
}

/** What gateways and workers both report: the process, its event loop, the jobs and the database's size. */
export function processMetrics(
  database: DataSource,
  queues: Queues,
  dataDir: string | null = null,
): Registry {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  // Prometheus keeps `_total` for counters. These three gauges only add up the ones without the suffix.
  for (const kind of ['handles', 'requests', 'resources'])
    registry.removeSingleMetric(`nodejs_active_${kind}_total`);
  const depths = shared(() => queues.depths());
  new Gauge({
    name: 'nertz_queue_jobs',
    help: 'Jobs in each queue, across the whole service; absent while the queues are out of reach',
    labelNames: ['queue', 'state'],
    registers: [registry],
    async collect(): Promise<void> {
      const known = await depths();
      this.reset();
      for (const { queue, waiting, active } of known ?? []) {
        this.set({ queue, state: 'waiting' }, waiting);
        this.set({ queue, state: 'active' }, active);
      }
    },
  });
  const setAside = shared(() => new OwedWorkStore(database).countSetAside());
  new Gauge({
    name: 'nertz_jobs_set_aside',
    help: 'Jobs that failed too often to be tried again, across the whole service; absent while the database is out of reach',
    labelNames: ['projection'],
    registers: [registry],
    async collect(): Promise<void> {
      const counts = await setAside();
      this.reset();
      if (counts !== null)
        for (const { name } of PROJECTIONS) this.set({ projection: name }, counts.get(name) ?? 0);
    },
  });
  registerSizeGauge(registry, () =>
    dataDir === null ? new SpaceStore(database).sizeInBytes() : databaseSize(dataDir),
  );
  if (dataDir !== null) registerDiskGauges(registry, dataDir);
  return registry;
}
