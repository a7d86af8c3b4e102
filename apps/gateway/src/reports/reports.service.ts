import { matchReport, REPORT_VERSION } from '@nertz/analysis';
import type { KeptHand, Report, ReportProgress } from '@nertz/protocol';
import { ReportStore } from '@nertz/store';
import { Injectable } from '@nestjs/common';
import { accepted } from '../http/refused.js';
import { ReadBudget } from '../load/read-budget.js';
import { MatchAccess } from '../matches/matches.module.js';
import { ReportOrders } from './report-orders.js';

/** A long match's other hands are ordered only if the report is asked for again. */
const ORDERED_AT_ONCE = 10;
const READ_AT_ONCE = 20;

type Outcome =
  | { readonly status: 'built'; readonly report: Report }
  | { readonly status: 'failed'; readonly hand: number }
  | ReportProgress;

@Injectable()
export class ReportsService {
  constructor(
    private readonly access: MatchAccess,
    private readonly reports: ReportStore,
    private readonly orders: ReportOrders,
    private readonly budget: ReadBudget,
  ) {}

  /**
   * The report on one hand or on all that are finished. What is missing is ordered.
   * @param roomForLong Awaited before a long report is read.
   */
  async report(
    id: string,
    callerId: string | null,
    only: number | undefined,
    address: string,
    roomForLong: () => Promise<void>,
  ): Promise<Outcome> {
    const match = accepted(await this.access.read(id, callerId));
    if (only !== undefined) this.access.requireFinished(match, only, 'hand');
    const hands = only ? [only] : Array.from({ length: match.handsPlayed }, (_, index) => index + 1);
    const outcomes = await this.reports.outcomes(match.id, REPORT_VERSION);
    const failed = hands.find((hand) => outcomes.get(hand) === false);
    if (failed !== undefined) return { status: 'failed', hand: failed };
    const missing = hands.filter((hand) => !outcomes.has(hand));
    if (missing.length === 0 && hands.length > READ_AT_ONCE) await roomForLong();
    const kept = missing.length === 0 ? await this.read(match.id, hands, address) : [];
    if (kept.length === hands.length) return { status: 'built', report: matchReport(match.id, kept) };
    for (const hand of missing.slice(0, ORDERED_AT_ONCE))
      this.orders.add({ matchId: match.id, hand }, callerId ?? address);
    return { status: 'building', handsBuilt: hands.length - missing.length, hands: hands.length };
  }

  private async read(matchId: string, hands: readonly number[], asker: string): Promise<KeptHand[]> {
    const kept: KeptHand[] = [];
    for (let from = 0; from < hands.length; from += READ_AT_ONCE) {
      const some = hands.slice(from, from + READ_AT_ONCE);
      kept.push(...(await this.budget.inTurn(asker, () => this.reports.read(matchId, REPORT_VERSION, some))));
    }
    return kept;
  }
}
