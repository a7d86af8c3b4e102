import { STATUSES } from '@nertz/domain';
import type { CommitStats, TableRegistry } from '@nertz/table';
import type { Logger } from 'pino';
import { exponentialBuckets, Gauge, Histogram, type Registry } from 'prom-client';

const QUANTILES = [0.5, 0.95, 1];

/** Returns what records each commit. */
export function commitMetrics(registry: Registry, logger: Logger): (stats: CommitStats) => void {
  const histogram = (name: string, help: string, buckets: number[]): Histogram =>
    new Histogram({ name, help, buckets, registers: [registry] });
  const seconds = histogram(
    'nertz_commit_seconds',
    'Time that one group commit took',
    exponentialBuckets(0.0005, 2, 14),
  );
  const events = histogram('nertz_commit_events', 'Events in one commit', exponentialBuckets(1, 2, 13));
  const matches = histogram('nertz_commit_matches', 'Matches in one commit', exponentialBuckets(1, 2, 11));
  return (stats) => {
    seconds.observe(stats.ms / 1000);
    events.observe(stats.events);
    matches.observe(stats.matches);
    logger.trace(stats, 'Committed');
  };
}

/** Gauges that look at the tables only when scraped. */
export function registerTableGauges(registry: Registry, tables: TableRegistry): void {
  new Gauge({
    name: 'nertz_tables',
    help: 'Tables that this gateway owns and has in memory, by status',
    labelNames: ['status'],
    registers: [registry],
    collect(): void {
      for (const status of STATUSES) this.set({ status }, 0);
      for (const { state } of tables.loaded) this.inc({ status: state.view.status });
    },
  });
  new Gauge({
    name: 'nertz_bot_matches_waiting',
    help: 'Matches of bots alone that are waiting for their turn to play',
    registers: [registry],
    collect(): void {
      this.set(tables.waitingCount);
    },
  });
  const delay = new Gauge({
    name: 'nertz_table_delay_seconds',
    help: 'The shared delay of the tables in play: the median, the 95th percentile and the largest',
    labelNames: ['quantile'],
    registers: [registry],
    collect(): void {
      const delays = tables.loaded
        .flatMap(({ state, delayMs }) => (state.view.status === 'playing' ? [delayMs / 1000] : []))
        .sort((a, b) => a - b);
      for (const quantile of QUANTILES)
        this.set({ quantile }, delays[Math.ceil(quantile * delays.length) - 1] ?? 0);
    },
  });
  // Only a summary may have quantiles, and prom-client's own would estimate these exact ones.
  Object.assign(delay, { type: 'summary' });
}
