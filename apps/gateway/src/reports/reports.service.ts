import { matchReport, REPORT_VERSION } from '@nertz/analysis';
import type { Report, ReportProgress } from '@nertz/protocol';
import { Queues } from '@nertz/queue';
import { ReportStore } from '@nertz/store';
import { Inject, Injectable } from '@nestjs/common';
import type { Logger } from 'pino';
import { LOGGER } from '../dependencies/dependencies.module.js';
import { accepted } from '../http/refused.js';
import { MatchAccess } from '../matches/matches.module.js';

/** A long match queues this many hands at a time, so that others' reports are built in between. */
const ORDERED_AT_ONCE = 10;

type Outcome =
  | { readonly status: 'built'; readonly report: Report }
  | { readonly status: 'failed'; readonly hand: number }
  | ReportProgress;

@Injectable()
export class ReportsService {
  constructor(
    private readonly access: MatchAccess,
    private readonly reports: ReportStore,
    private readonly queues: Queues,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  /** The report on one hand or on all that are finished. What is missing is ordered. */
  async report(id: string, callerId: string | null, only: number | undefined): Promise<Outcome> {
    const match = accepted(await this.access.read(id, callerId));
    if (only !== undefined) this.access.requireFinished(match, only, 'hand');
    const hands = only ? [only] : Array.from({ length: match.handsPlayed }, (_, index) => index + 1);
    const outcomes = await this.reports.outcomes(match.id, REPORT_VERSION);
    const failed = hands.find((hand) => outcomes.get(hand) === false);
    if (failed !== undefined) return { status: 'failed', hand: failed };
    const missing = hands.filter((hand) => !outcomes.has(hand));
    const kept = missing.length === 0 ? await this.reports.read(match.id, REPORT_VERSION, hands) : [];
    if (kept.length === hands.length) return { status: 'built', report: matchReport(match.id, kept) };
    this.order(match.id, missing.slice(0, ORDERED_AT_ONCE));
    return { status: 'building', handsBuilt: hands.length - missing.length, hands: hands.length };
  }

  /** Every request orders what is missing again, so a queue that is away or has lost a job only delays it. */
  private order(matchId: string, hands: readonly number[]): void {
    this.queues
      .orderReports(hands.map((hand) => ({ matchId, hand })))
      .catch((error: unknown) => this.logger.warn({ err: error, matchId }, 'A report could not be queued'));
  }
}
