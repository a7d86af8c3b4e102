import { REPORT_VERSION } from '@nertz/analysis';
import type { ReportOrder } from '@nertz/protocol';
import { Queues } from '@nertz/queue';
import { EventReader, isOutage, MatchStore, ReportStore } from '@nertz/store';
import { Inject, Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import type { Worker } from 'bullmq';
import type { Logger } from 'pino';
import { LOGGER } from '../dependencies.js';
import { ReportRunner } from './report-runner.js';

/** Builds the report on one hand for each job. A job that is lost comes again when the report is next asked for. */
@Injectable()
export class ReportsProcessor implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly stopping = new AbortController();
  private readonly runner = new ReportRunner();
  private worker: Worker | null = null;

  constructor(
    private readonly queues: Queues,
    @Inject(LOGGER) private readonly logger: Logger,
    private readonly events: EventReader,
    private readonly reports: ReportStore,
    private readonly matches: MatchStore,
  ) {}

  onApplicationBootstrap(): void {
    this.worker = this.queues.work('reports', 1, ({ data }) => this.build(data));
  }

  async onModuleDestroy(): Promise<void> {
    const closed = this.worker?.close();
    this.stopping.abort();
    await closed;
    await this.runner.stop();
  }

  private async build(order: ReportOrder): Promise<void> {
    const { matchId, hand } = order;
    const { signal } = this.stopping;
    if ((await this.reports.outcomes(matchId, REPORT_VERSION)).has(hand)) return;
    try {
      const revision = await this.matches.revisionOf(matchId);
      const log = await this.events.readHand(matchId, await this.events.endOfHand(matchId, hand));
      await this.reports.keep(order, REPORT_VERSION, await this.runner.report(log, signal));
      // It may hold a name that was erased meanwhile.
      if ((await this.matches.revisionOf(matchId)) !== revision) await this.reports.forget(matchId);
    } catch (error) {
      if (signal.aborted) return;
      if (isOutage(error)) throw error;
      this.logger.error({ err: error, matchId, hand }, 'A report could not be built');
      await this.reports.keep(order, REPORT_VERSION, null);
    }
  }
}
