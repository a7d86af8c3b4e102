import { setTimeout as sleep } from 'node:timers/promises';
import { buildOwed } from '@nertz/projections';
import type { OwedWork } from '@nertz/protocol';
import { Queues } from '@nertz/queue';
import { isOutage, OwedWorkStore } from '@nertz/store';
import { Inject, Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import type { Worker } from 'bullmq';
import type { Logger } from 'pino';
import { DataSource } from 'typeorm';
import { LOGGER } from '../dependencies.js';

const JOBS_AT_ONCE = 4;
const SWEEP_EVERY_MS = 2000;

/** Builds what the log calls for. Every job is safe to run twice. */
@Injectable()
export class OwedWorkProcessor implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly stopping = new AbortController();
  private worker: Worker | null = null;
  private sweeping: Promise<void> | null = null;

  constructor(
    private readonly database: DataSource,
    private readonly queues: Queues,
    private readonly owed: OwedWorkStore,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  onApplicationBootstrap(): void {
    this.worker = this.queues.work('derived', JOBS_AT_ONCE, ({ data }) => this.build(data));
    this.sweeping = this.sweep();
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    await Promise.all([this.worker?.close(), this.sweeping]);
  }

  private async build(work: OwedWork): Promise<void> {
    try {
      await buildOwed(this.database, work);
    } catch (error) {
      if (isOutage(error)) throw error;
      const job = { projection: work.kind, matchId: work.matchId, seq: work.seq };
      // The logger drops repeats of an `err`, and every job that is set aside must be named.
      if (await this.owed.fail(work))
        this.logger.error({ ...job, cause: String(error) }, 'A job was set aside');
      else this.logger.error({ ...job, err: error }, 'A job failed, and will be tried again');
    }
  }

  /** Enqueues whatever is still owed: its job failed, or was lost with a gateway or with Redis. */
  private async sweep(): Promise<void> {
    do {
      try {
        await this.queues.owe(await this.owed.overdue());
      } catch (error) {
        this.logger.error({ err: error }, 'The sweep for owed work failed');
      }
    } while (await sleep(SWEEP_EVERY_MS, true, { signal: this.stopping.signal }).catch(() => false));
  }
}
