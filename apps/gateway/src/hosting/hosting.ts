import { timingSafeEqual } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Refusal, refuse } from '@nertz/domain';
import { isId, type Owner } from '@nertz/protocol';
import { EventLog, EventReader, hashToken } from '@nertz/store';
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
  /** Whether the latest attempt to renew the lease worked. */
  leased = false;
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

  /** Call it once the gateway listens at `url`: that proves any earlier holder of the address dead. */
  async start(url: string): Promise<void> {
    await this.log.clearLeases(url, this.options.alone);
    await this.log.renewLease(url);
    this.leased = true;
    this.tables.start();
    this.renewing = this.keepLease(url);
  }

  /** Only another gateway, which reads it from the lease, can show this one's secret. */
  isPeer(secret: unknown): boolean {
    return typeof secret === 'string' && timingSafeEqual(hashToken(secret), hashToken(this.log.secret));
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
    this.leased = false;
    await this.log.close();
  }

  private async keepLease(url: string): Promise<void> {
    const { signal } = this.stopping;
    let doubtful = false;
    while (await sleep(RENEW_EVERY_MS, true, { signal }).catch(() => false)) {
      try {
        doubtful = !(await this.log.renewLease(url)) || doubtful;
        this.leased = true;
        if (doubtful) await this.closeLostTables();
        doubtful = false;
      } catch (error) {
        this.leased = false;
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
