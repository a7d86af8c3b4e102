import { STATUSES } from '@nertz/domain';
import type { TableHost } from '@nertz/table';
import { Gauge, type Registry } from 'prom-client';

const QUANTILES = [0.5, 0.95, 1];

/** Gauges that look at the tables only when scraped. */
export function registerTableGauges(registry: Registry, tables: TableHost): void {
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
}
