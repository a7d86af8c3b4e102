import { timingSafeEqual } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { PROJECTIONS, versionsOf } from '@nertz/projections';
import type { Owner } from '@nertz/protocol';
import { EventLog, hashToken, LEASE_SECONDS } from '@nertz/store';
import { Inject, Injectable } from '@nestjs/common';
import type { Logger } from 'pino';
import { LOGGER } from '../dependencies/dependencies.module.js';
import { ClusterSettings } from '../dependencies/settings.js';

const RENEW_EVERY_MS = 1000;

/** The lease under which this gateway owns its tables, and what it knows of other gateways' leases. */
@Injectable()
export class Lease {
  private heldUntil = -Infinity;
  private readonly watches = new Set<{ readonly owner: Owner; readonly lapsed: () => void }>();
  private readonly stopping = new AbortController();
  private renewing: Promise<void> | null = null;

  constructor(
    private readonly log: EventLog,
    private readonly cluster: ClusterSettings,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  get gatewayId(): string {
    return this.log.ownerId;
  }

  /** False once a renewal has failed, or has gone unanswered until the lease ran out. */
  get isHeld(): boolean {
    return !this.stopping.signal.aborted && performance.now() < this.heldUntil;
  }

  /**
   * Call it once the gateway listens at `url`: that proves any earlier holder of the address dead.
   * @param checkOwnership Runs whenever another gateway may have taken over some of this one's matches.
   */
  async take(url: string, checkOwnership: () => Promise<void>): Promise<void> {
    await this.log.clearLeases(url, this.cluster.alone);
    await this.renew(url);
    this.renewing = this.keep(url, checkOwnership);
  }

  async stopRenewing(): Promise<void> {
    this.stopping.abort();
    await this.renewing;
  }

  /** Only another gateway, which reads it from the lease, can show this one's secret. */
  isPeer(secret: unknown): boolean {
    return typeof secret === 'string' && timingSafeEqual(hashToken(secret), hashToken(this.log.secret));
  }

  /** Calls `lapsed` once another gateway's lease has run out. Returns what ends the watch. */
  watch(owner: Owner, lapsed: () => void): () => void {
    const watch = { owner, lapsed };
    this.watches.add(watch);
    return () => this.watches.delete(watch);
  }

  private async renew(url: string): Promise<boolean> {
    const asked = performance.now();
    const held = await this.log.renewLease(url, versionsOf(PROJECTIONS));
    this.heldUntil = asked + LEASE_SECONDS * 1000;
    return held;
  }

  private async keep(url: string, checkOwnership: () => Promise<void>): Promise<void> {
    const { signal } = this.stopping;
    let doubtful = false;
    while (await sleep(RENEW_EVERY_MS, true, { signal }).catch(() => false)) {
      try {
        doubtful = !(await this.renew(url)) || doubtful;
        // A watch that begins during the query may be on a gateway that is newer than its answer.
        const watches = [...this.watches];
        const peers = this.cluster.alone ? new Set() : await this.log.peers();
        for (const { owner, lapsed } of watches) if (!peers.has(owner.secret)) lapsed();
        if (doubtful || peers.size > 0) await checkOwnership();
        doubtful = false;
      } catch (error) {
        this.heldUntil = -Infinity;
        doubtful = true;
        this.logger.error({ err: error }, 'Renewing the lease failed');
      }
    }
  }
}
