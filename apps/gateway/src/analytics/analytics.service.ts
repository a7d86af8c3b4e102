import { setTimeout as sleep } from 'node:timers/promises';
import { habitOf, totalsFrom } from '@nertz/analysis';
import type { Analytics, AnalyticsQuery, Group, Player } from '@nertz/protocol';
import { AnalyticsStore, type Concern, PlayerStore } from '@nertz/store';
import { Injectable } from '@nestjs/common';
import { found } from '../http/refused.js';
import { signedIn } from '../players/sign-in.js';

export const WAIT_MS = 2000;
const POLL_MS = 40;

@Injectable()
export class AnalyticsService {
  constructor(
    private readonly store: AnalyticsStore,
    private readonly players: PlayerStore,
  ) {}

  /** The player that a path names, where `me` stands for the caller. */
  async player(id: string, caller: Player | null): Promise<Player> {
    return id === 'me' ? signedIn(caller) : found(await this.players.find(id), 'player');
  }

  /** Gives workers a moment to count the latest hands. Returns how many jobs are owed even so. */
  async caughtUp(concern: Concern): Promise<number> {
    const giveUpAt = performance.now() + WAIT_MS;
    for (;;) {
      const pending = await this.store.pending(concern);
      if (pending === 0 || performance.now() >= giveUpAt) return pending;
      await sleep(POLL_MS);
    }
  }

  async analytics(player: Player, query: AnalyticsQuery, callerId: string | null): Promise<Analytics> {
    const pending = await this.caughtUp({ playerId: player.id });
    const [sums, groups, recentSums, matches] = await Promise.all([
      this.store.totals(player.id, query),
      this.groups(player.id, query),
      this.store.recentTotals(player.id, query),
      this.store.recentMatches(player.id, query, callerId),
    ]);
    return {
      player,
      pending,
      totals: totalsFrom(sums),
      groupBy: query.groupBy ?? null,
      groups,
      recent: { totals: totalsFrom(recentSums), matches },
      habit: habitOf(sums),
    };
  }

  private async groups(playerId: string, query: AnalyticsQuery): Promise<Group[]> {
    if (query.groupBy === undefined) return [];
    const groups = await this.store.groups(playerId, query, query.groupBy);
    const rivals = await this.players.findAll(groups.map(({ key }) => key));
    const names = new Map(rivals.map(({ id, name }) => [id, name]));
    return groups.map((sums) => {
      const { key, ahead, behind } = sums;
      return { key, label: names.get(key) ?? key, ahead, behind, ...totalsFrom(sums) };
    });
  }
}
