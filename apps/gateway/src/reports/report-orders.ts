import { setTimeout as sleep } from 'node:timers/promises';
import { DRILLS_VERSION, REPORT_VERSION } from '@nertz/analysis';
import type { ReportOrder } from '@nertz/protocol';
import { FairQueue, Queues } from '@nertz/queue';
import { DrillStore, ReportStore } from '@nertz/store';
import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { Logger } from 'pino';
import { LOGGER } from '../dependencies/dependencies.module.js';

const QUEUED_AT_ONCE = 8;
/** One that is being built and one behind it, so that a worker never waits for the next. */
const QUEUED_FOR_AN_ASKER = 2;
const LOOK_EVERY_MS = 150;
/** A job may be lost, with Redis for one, so it is queued again after this many looks. */
const LOOKS_A_JOB = 10;
/** After two minutes the order lapses. Asking for the report orders it again. */
const MOST_LOOKS = 800;

/** Passes orders on to the workers a few at a time, so that those who ask take turns, however much each has asked for. */
@Injectable()
export class ReportOrders implements OnModuleDestroy {
  private readonly turns = new FairQueue(QUEUED_AT_ONCE, QUEUED_FOR_AN_ASKER);
  private readonly open = new Set<string>();
  private stopped = false;

  constructor(
    private readonly reports: ReportStore,
    private readonly queues: Queues,
    @Inject(LOGGER) private readonly logger: Logger,
    private readonly drills: DrillStore,
  ) {}

  onModuleDestroy(): void {
    this.stopped = true;
  }

  /** Each asker's order stands by itself: one must not wait behind everything that another has asked for. */
  add(order: ReportOrder, asker: string): void {
    const { matchId, hand, drillsFor } = order;
    const key = `${asker} ${matchId} ${hand} ${drillsFor}`;
    if (this.open.has(key)) return;
    this.open.add(key);
    this.turns
      .run(asker, () => this.passOn(order))
      .catch((error: unknown) => this.logger.warn({ err: error, matchId }, 'A report could not be queued'))
      .finally(() => this.open.delete(key));
  }

  private async passOn(order: ReportOrder): Promise<void> {
    for (let looks = 0; looks < MOST_LOOKS && !this.stopped && !(await this.isSettled(order)); looks++) {
      if (looks % LOOKS_A_JOB === 0) await this.queues.orderReport(order);
      await sleep(LOOK_EVERY_MS);
    }
  }

  private async isSettled({ matchId, hand, drillsFor }: ReportOrder): Promise<boolean> {
    if (drillsFor !== undefined) return this.drills.areMade(drillsFor, { matchId, hand }, DRILLS_VERSION);
    return (await this.reports.outcomes(matchId, REPORT_VERSION)).has(hand);
  }
}
