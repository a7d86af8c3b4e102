import { setTimeout as sleep } from 'node:timers/promises';
import type { OwedWork } from '@nertz/protocol';
import { OwedWorkStore } from '@nertz/store';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import type { Worker } from 'bullmq';
import { WorkerOptions } from '../worker-options.js';
import { FactBuilder } from './fact-builder.js';
import { ReplayBuilder } from './replay-builder.js';

const JOBS_AT_ONCE = 4;
const SWEEP_EVERY_MS = 2000;

/** Builds what the log calls for. Every job is safe to run twice. */
@Injectable()
export class DerivedProcessor implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly stopping = new AbortController();
  private worker: Worker | null = null;
  private sweeping: Promise<void> | null = null;

  constructor(
    private readonly options: WorkerOptions,
    private readonly owed: OwedWorkStore,
    private readonly replays: ReplayBuilder,
    private readonly facts: FactBuilder,
  ) {}

  onApplicationBootstrap(): void {
    this.worker = this.options.queues.work('derived', JOBS_AT_ONCE, ({ data }) => this.build(data));
    this.sweeping = this.sweep();
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    await Promise.all([this.worker?.close(), this.sweeping]);
  }

  private async build(work: OwedWork): Promise<void> {
    switch (work.kind) {
      case 'facts':
        await this.facts.buildHand(work.matchId, work.seq);
        break;
      case 'results':
        await this.facts.buildResults(work.matchId);
        break;
      case 'replay':
        await this.replays.build(work.matchId);
        break;
      default:
        // It stays owed, for a worker of a release that knows this kind.
        return;
    }
    await this.owed.settle(work);
  }

  /** Enqueues whatever is still owed: its job failed, or was lost with a gateway or with Redis. */
  private async sweep(): Promise<void> {
    const { queues, logger } = this.options;
    do {
      try {
        await queues.owe(await this.owed.overdue());
      } catch (error) {
        logger.error({ err: error }, 'The sweep for owed work failed');
      }
    } while (await sleep(SWEEP_EVERY_MS, true, { signal: this.stopping.signal }).catch(() => false));
  }
}
