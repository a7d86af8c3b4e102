import { habitOf, totalsFrom } from '@nertz/analysis';
import type { Analytics, AnalyticsQuery, Group, Player } from '@nertz/protocol';
import { AnalyticsStore, OwedWorkStore, PlayerStore } from '@nertz/store';
import { Injectable } from '@nestjs/common';
import { ReadBudget } from '../load/read-budget.js';

/** The projections that analytics are summed from. */
export const COUNTED_BY = ['facts', 'results'];

@Injectable()
export class AnalyticsService {
  constructor(
    private readonly store: AnalyticsStore,
    private readonly players: PlayerStore,
    private readonly owed: OwedWorkStore,
    private readonly budget: ReadBudget,
  ) {}

  async analytics(
    player: Player,
    query: AnalyticsQuery,
    callerId: string | null,
    asker: string,
  ): Promise<Analytics> {
    const pending = await this.owed.waitFor({ kinds: COUNTED_BY, playerId: player.id });
    const [sums, groups, recentSums, matches, unranked] = await this.budget.inTurn(asker, () =>
      Promise.all([
        this.store.totals(player.id, query),
        this.groups(player.id, query, callerId),
        this.store.recentTotals(player.id, query),
        this.store.recentMatches(player.id, query, callerId),
        this.store.recentUnranked(player.id, query, callerId),
      ]),
    );
    return {
      player,
      pending,
      totals: totalsFrom(sums),
      groupBy: query.groupBy ?? null,
      groups,
      recent: { totals: totalsFrom(recentSums), matches, unranked },
      habit: habitOf(sums),
    };
  }

  private async groups(playerId: string, query: AnalyticsQuery, callerId: string | null): Promise<Group[]> {
    if (query.groupBy === undefined) return [];
    const groups = await this.store.groups(playerId, query, query.groupBy, callerId);
    const rivals =
      query.groupBy === 'opponent' ? await this.players.findAll(groups.map(({ key }) => key)) : [];
    const accounts = new Map(rivals.map((rival) => [rival.id, rival]));
    return groups.map((sums) => {
      const { key, ahead, behind, matchId = null, createdAt = null } = sums;
      const account = accounts.get(key);
      const kind = query.groupBy === 'opponent' ? (account?.kind ?? 'bot') : null;
      const label = account?.name ?? (createdAt === null ? key : new Date(createdAt).toISOString());
      return { key, label, ahead, behind, ...totalsFrom(sums), kind, matchId, createdAt };
    });
  }
}
