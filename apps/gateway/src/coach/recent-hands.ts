import { DAILY_HANDS } from '@nertz/domain';
import { OwedWorkStore, type RecentHand, type RecentHandFilter, RecentHandStore } from '@nertz/store';
import { Injectable } from '@nestjs/common';
import { ReadBudget } from '../load/read-budget.js';
import { MatchAccess } from '../matches/matches.module.js';

const HANDS = 20;
/** The rest are ordered as the caller asks again, so a report that they open meanwhile waits behind few. */
export const ORDERED_AT_ONCE = 4;

/** The hands that the coach and the drills are made from. */
@Injectable()
export class RecentHands {
  constructor(
    private readonly hands: RecentHandStore,
    private readonly owed: OwedWorkStore,
    private readonly access: MatchAccess,
    private readonly budget: ReadBudget,
  ) {}

  /** Newest first. A sealed match is left out whoever asks, so nothing that is made from these can show its cards. */
  async of(playerId: string, filter: RecentHandFilter, asker: string): Promise<RecentHand[]> {
    await this.owed.waitFor({ kinds: ['facts'], playerId });
    const hands = await this.budget.inTurn(asker, () => this.hands.of(playerId, filter, HANDS + DAILY_HANDS));
    const open = await this.access.readable(
      hands.map(({ matchId }) => matchId),
      null,
    );
    return hands.filter(({ matchId }) => open.has(matchId)).slice(0, HANDS);
  }
}
