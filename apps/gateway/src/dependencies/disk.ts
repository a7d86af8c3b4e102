import { setTimeout as sleep } from 'node:timers/promises';
import { diskSpace } from '@nertz/embedded';
import { SpaceStore } from '@nertz/store';
import { Injectable } from '@nestjs/common';
import { ClusterSettings } from './settings.js';

const PROBE_EVERY_MS = 2000;
/** After this the last answer stands, so that a database that is silent holds up no request. */
const WAIT_FOR_PROBE_MS = 250;

/** What a gateway can tell of the database's disk. It sees the embedded database's, and has to try a write on Postgres. */
@Injectable()
export class Disk {
  private full = false;
  private probe: Promise<void> = Promise.resolve();
  private nextProbeAt = -Infinity;

  constructor(
    private readonly cluster: ClusterSettings,
    private readonly space: SpaceStore,
  ) {}

  /** Always false for the embedded database, which on a full disk refuses every statement, the lease's too. */
  async isFull(): Promise<boolean> {
    if (this.cluster.dataDir !== null) return false;
    if (performance.now() >= this.nextProbeAt) this.probe = this.probeAgain();
    await Promise.race([this.probe, sleep(WAIT_FOR_PROBE_MS, null, { ref: false })]);
    return this.full;
  }

  async hasRoomForMatches(): Promise<boolean> {
    if (this.cluster.dataDir === null) return !(await this.isFull());
    const { freeBytes, reserveBytes } = diskSpace(this.cluster.dataDir);
    return freeBytes >= reserveBytes;
  }

  private async probeAgain(): Promise<void> {
    this.nextProbeAt = Infinity;
    this.full = await this.space.isDiskFull();
    this.nextProbeAt = performance.now() + PROBE_EVERY_MS;
  }
}
