import { timingSafeEqual } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Refusal, refuse } from '@nertz/domain';
import { isId, type Owner } from '@nertz/protocol';
import { EventLog, EventReader, hashToken, LEASE_SECONDS } from '@nertz/store';
import { systemClock, type Table, TableHost } from '@nertz/table';
import { Injectable } from '@nestjs/common';
import { GatewayOptions } from '../gateway-options.js';
import { notFound } from '../http/refused.js';
import { TableOutlet } from './table-outlet.js';

const RENEW_EVERY_MS = 1000;
const CANNOT_LOAD = refuse('unavailable', 'The match cannot be loaded now. Try again shortly.');

/** This gateway's tables, and the lease under which it owns them. */
@Injectable()
export class Hosting {
  readonly log: EventLog;
  readonly tables: TableHost;
  private leasedUntil = -Infinity;
  private readonly watches = new Set<{ readonly owner: Owner; readonly lapsed: () => void }>();
  private readonly stopping = new AbortController();
  private renewing: Promise<void> | null = null;

  constructor(
    private readonly options: GatewayOptions,
    private readonly outlet: TableOutlet,
    reader: EventReader,
  ) {
    this.log = new EventLog(options.databaseUrl, reader, (error) => outlet.trouble(error));
    this.tables = new TableHost({
      clock: systemClock,
      log: this.log,
      outlet,
      rateLimits: options.rateLimits,
    });
  }

  /** False once a renewal has failed, or has gone unanswered until the lease ran out. */
  get leased(): boolean {
    return !this.stopping.signal.aborted && performance.now() < this.leasedUntil;
  }

  /** Call it once the gateway listens at `url`: that proves any earlier holder of the address dead. */
  async start(url: string): Promise<void> {
    await this.log.clearLeases(url, this.options.alone);
    await this.renew(url);
    this.tables.start();
    this.renewing = this.keepLease(url);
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

  async open(matchId: string): Promise<Table | Owner | Refusal> {
    if (!isId(matchId)) return notFound('match');
    if (this.renewing === null || this.stopping.signal.aborted) return CANNOT_LOAD;
    try {
      return (await this.tables.open(matchId.toLowerCase())) ?? notFound('match');
    } catch (error) {
      this.outlet.trouble(error, matchId);
      return CANNOT_LOAD;
    }
  }

  /** Hands every table over: any other gateway may load them at once. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.all([this.tables.stop(), this.renewing]);
    await this.log.close();
  }

  private async renew(url: string): Promise<boolean> {
    const asked = performance.now();
    const held = await this.log.renewLease(url);
    this.leasedUntil = asked + LEASE_SECONDS * 1000;
    return held;
  }

  private async keepLease(url: string): Promise<void> {
    const { signal } = this.stopping;
    let doubtful = false;
    while (await sleep(RENEW_EVERY_MS, true, { signal }).catch(() => false)) {
      try {
        doubtful = !(await this.renew(url)) || doubtful;
        // A watch that begins during the query may be on a gateway that is newer than its answer.
        const watches = [...this.watches];
        const peers = this.options.alone ? new Set() : await this.log.peers();
        for (const { owner, lapsed } of watches) if (!peers.has(owner.secret)) lapsed();
        if (doubtful || peers.size > 0) await this.closeLostTables();
        doubtful = false;
      } catch (error) {
        this.leasedUntil = -Infinity;
        doubtful = true;
        this.outlet.trouble(error);
      }
    }
  }

  /** The fence already keeps a lost table from writing; this sends its players to the new owner. */
  private async closeLostTables(): Promise<void> {
    const lost = await this.log.lost(this.tables.loaded.map(({ matchId }) => matchId));
    for (const matchId of lost) this.tables.find(matchId)?.close();
  }
}
