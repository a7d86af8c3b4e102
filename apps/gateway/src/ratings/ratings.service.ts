import { LEVEL_RATINGS, NEWCOMER, stakesOf } from '@nertz/analysis';
import { isOver } from '@nertz/domain';
import type {
  Leaderboard,
  LeaderboardQuery,
  MatchSummary,
  Page,
  Rating,
  RatingChange,
  RatingHistoryQuery,
  Stakes,
} from '@nertz/protocol';
import { LeaderboardStore, MatchStore, OwedWorkStore, RatingStore } from '@nertz/store';
import { Injectable } from '@nestjs/common';
import { accepted, found } from '../http/refused.js';
import { PastStates } from '../load/past-states.js';
import { ReadBudget } from '../load/read-budget.js';

/** An answer about a player first gives workers a moment to rate the player's latest match. */
@Injectable()
export class RatingsService {
  constructor(
    private readonly ratings: RatingStore,
    private readonly board: LeaderboardStore,
    private readonly budget: ReadBudget,
    private readonly owed: OwedWorkStore,
    private readonly matches: MatchStore,
    private readonly past: PastStates,
  ) {}

  async ratingOf(playerId: string): Promise<Rating | null> {
    await this.waitForRatings(playerId);
    return this.ratings.find(playerId);
  }

  async history(
    playerId: string,
    query: RatingHistoryQuery,
    callerId: string | null,
  ): Promise<Page<RatingChange>> {
    await this.waitForRatings(playerId);
    return accepted(await this.ratings.history(playerId, query, callerId));
  }

  async leaderboard(query: LeaderboardQuery, callerId: string | null, asker: string): Promise<Leaderboard> {
    await this.waitForRatings(callerId);
    const page = await this.budget.inTurn(asker, () => this.board.leaders(query, NEWCOMER));
    return { ...accepted(page), levels: LEVEL_RATINGS };
  }

  async stakes(matchId: string, playerId: string): Promise<Stakes> {
    const match = found(await this.matches.find(matchId), 'match');
    const state = await this.past.at(match.id, undefined, playerId);
    const accounts = state.participation.participants.filter(({ bot }) => bot === null);
    return stakesOf(state, playerId, Date.now(), await this.ratings.skillsOf(accounts.map(({ id }) => id)));
  }

  async withChanges(matches: readonly MatchSummary[]): Promise<MatchSummary[]> {
    const changes = await this.ratings.changesIn(matches.filter(isOver).map(({ id }) => id));
    return matches.map((match) => ({ ...match, ratingChanges: changes.get(match.id) ?? null }));
  }

  async waitForMatch(matchId: string): Promise<void> {
    await this.owed.waitFor({ kinds: ['results'], matchId });
  }

  private waitForRatings(playerId: string | null): Promise<number> {
    return this.owed.waitFor({ kinds: ['results'], playerId });
  }
}
