import {
  type CoachedHand,
  coachingOf,
  FEWEST_HANDS,
  REPORT_VERSION,
  shareOf,
  standingAmong,
  tooFewHands,
} from '@nertz/analysis';
import type { Coach, CoachQuery, ReportProgress } from '@nertz/protocol';
import { PeopleStore, type RecentHand, RecentHandStore, ReportStore } from '@nertz/store';
import { Injectable } from '@nestjs/common';
import { ReadBudget } from '../load/read-budget.js';
import { ReportOrders } from '../reports/reports.module.js';
import { People } from './people.js';
import { ORDERED_AT_ONCE, RecentHands } from './recent-hands.js';

const matchesOf = (hands: readonly RecentHand[]): string[] => [
  ...new Set(hands.map(({ matchId }) => matchId)),
];

@Injectable()
export class CoachService {
  constructor(
    private readonly recent: RecentHands,
    private readonly hands: RecentHandStore,
    private readonly reports: ReportStore,
    private readonly orders: ReportOrders,
    private readonly forms: PeopleStore,
    private readonly people: People,
    private readonly budget: ReadBudget,
  ) {}

  /** The reports that it lacks are ordered, unless there are too few hands to say anything. */
  async coach(
    playerId: string,
    { seeded }: CoachQuery,
    callerId: string | null,
    address: string,
  ): Promise<Coach | ReportProgress> {
    const hands = await this.recent.of(playerId, { seeded, alone: true }, address);
    const alone = { playerId, percentiles: null, people: 0 };
    if (hands.length < FEWEST_HANDS) return { ...alone, ...tooFewHands(hands.length) };
    const missing = await this.unreported(hands, address);
    for (const { matchId, hand } of missing.slice(0, ORDERED_AT_ONCE))
      this.orders.add({ matchId, hand }, callerId ?? address);
    if (missing.length > 0)
      return { status: 'building', handsBuilt: hands.length - missing.length, hands: hands.length };
    const coaching = coachingOf(await this.reported(playerId, hands, callerId, address));
    if (coaching.tooFew.length > 0) return { ...alone, ...coaching };
    const standing = standingAmong(
      await this.forms.formOf(playerId),
      await this.people.withEnoughHands(address),
    );
    return { playerId, ...coaching, ...standing };
  }

  private async unreported(hands: readonly RecentHand[], asker: string): Promise<RecentHand[]> {
    const settled = new Map<string, Map<number, boolean>>();
    for (const id of matchesOf(hands))
      settled.set(id, await this.budget.inTurn(asker, () => this.reports.outcomes(id, REPORT_VERSION)));
    return hands.filter(({ matchId, hand }) => settled.get(matchId)?.has(hand) !== true);
  }

  /** Oldest first. A hand whose report has failed is left out. */
  private async reported(
    playerId: string,
    hands: readonly RecentHand[],
    callerId: string | null,
    asker: string,
  ): Promise<CoachedHand[]> {
    const shown = await this.hands.shownTo(matchesOf(hands), callerId);
    const coached: CoachedHand[] = [];
    for (const each of hands.toReversed()) {
      const [kept] = await this.budget.inTurn(asker, () =>
        this.reports.read(each.matchId, REPORT_VERSION, [each.hand]),
      );
      const share = kept && shareOf(playerId, kept.report);
      if (share) coached.push({ ...each, ...share, shown: shown.has(each.matchId) });
    }
    return coached;
  }
}
