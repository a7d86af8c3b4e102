import { diskSpace } from '@nertz/embedded';
import { Gauge, type Registry } from 'prom-client';

/** The disk of the embedded database's folder. That of a Postgres server is out of sight. */
export function registerDiskGauges(registry: Registry, dataDir: string): void {
  new Gauge({
    name: 'nertz_disk_free_bytes',
    help: 'Free space on the disk of the data folder',
    registers: [registry],
    collect(): void {
      this.set(diskSpace(dataDir).freeBytes);
    },
  });
  new Gauge({
    name: 'nertz_disk_reserve_bytes',
    help: 'The free space below which new matches are refused',
    registers: [registry],
  }).set(diskSpace(dataDir).reserveBytes);
}
