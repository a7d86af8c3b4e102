import { DRILLS_VERSION, REPORT_VERSION } from '@nertz/analysis';
import type { MatchEvent } from '@nertz/domain';
import type { ReportOrder } from '@nertz/protocol';
import { Queues } from '@nertz/queue';
import { DrillStore, EventReader, isOutage, MatchStore, ReportStore } from '@nertz/store';
import { Inject, Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import type { Worker } from 'bullmq';
import type { Logger } from 'pino';
import { LOGGER } from '../dependencies.js';
import { ReportRunner } from './report-runner.js';

/** Each job is the report on one hand, and perhaps a player's drills from it. One that is lost comes again when next asked for. */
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
    private readonly drills: DrillStore,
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
    await this.buildReport(order);
    if (order.drillsFor !== undefined) await this.makeDrills(order, order.drillsFor);
  }

  private async buildReport(order: ReportOrder): Promise<void> {
    if ((await this.reports.outcomes(order.matchId, REPORT_VERSION)).has(order.hand)) return;
    try {
      const { matchId } = order;
      const revision = await this.matches.revisionOf(matchId);
      const report = await this.runner.report(await this.logOf(order), this.stopping.signal);
      await this.reports.keep(order, REPORT_VERSION, report);
      // It may hold a name that was erased meanwhile.
      if ((await this.matches.revisionOf(matchId)) !== revision) await this.reports.forget(matchId);
    } catch (error) {
      if (this.isFault(error, order, 'A report could not be built'))
        await this.reports.keep(order, REPORT_VERSION, null);
    }
  }

  /** A hand whose report or prices cannot be worked out gives no drills, until a rebuild or a new version. */
  private async makeDrills(order: ReportOrder, playerId: string): Promise<void> {
    const { signal } = this.stopping;
    if (signal.aborted || (await this.drills.areMade(playerId, order, DRILLS_VERSION))) return;
    try {
      const [kept] = await this.reports.read(order.matchId, REPORT_VERSION, [order.hand]);
      // A report that has just been dropped is built again by the next job.
      if (
        kept === undefined &&
        (await this.reports.outcomes(order.matchId, REPORT_VERSION)).get(order.hand) !== false
      )
        return;
      const moments = kept?.report.players.find((player) => player.playerId === playerId)?.keyMoments ?? [];
      const drills =
        moments.length === 0 ? [] : await this.runner.drills(await this.logOf(order), moments, signal);
      await this.drills.keep(playerId, order, DRILLS_VERSION, drills);
    } catch (error) {
      if (this.isFault(error, order, 'Drills could not be made'))
        await this.drills.keep(playerId, order, DRILLS_VERSION, []);
    }
  }

  private async logOf({ matchId, hand }: ReportOrder): Promise<MatchEvent[]> {
    return this.events.readHand(matchId, await this.events.endOfHand(matchId, hand));
  }

  /** Logs an error of the work itself. A stop is none, and an outage fails the job. */
  private isFault(error: unknown, { matchId, hand }: ReportOrder, message: string): boolean {
    if (this.stopping.signal.aborted) return false;
    if (isOutage(error)) throw error;
    this.logger.error({ err: error, matchId, hand }, message);
    return true;
  }
}
