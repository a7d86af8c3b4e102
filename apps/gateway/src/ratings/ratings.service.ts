import { LEVEL_RATINGS } from '@nertz/analysis';
import type {
  Leaderboard,
  LeaderboardQuery,
  Page,
  Rating,
  RatingChange,
  RatingHistoryQuery,
} from '@nertz/protocol';
import { OwedWorkStore, RatingStore } from '@nertz/store';
import { Injectable } from '@nestjs/common';
import { accepted } from '../http/refused.js';

/** Each answer first gives workers a moment to rate the player's latest match. */
@Injectable()
export class RatingsService {
  constructor(
    private readonly ratings: RatingStore,
    private readonly owed: OwedWorkStore,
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

  async leaderboard(query: LeaderboardQuery, callerId: string | null): Promise<Leaderboard> {
    await this.waitForRatings(callerId);
    return { ...accepted(await this.ratings.leaders(query)), levels: LEVEL_RATINGS };
  }

  private waitForRatings(playerId: string | null): Promise<number> {
    return this.owed.waitFor({ kinds: ['results'], playerId });
  }
}
