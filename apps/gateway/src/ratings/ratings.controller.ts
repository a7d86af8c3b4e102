import { LEVEL_RATINGS } from '@nertz/analysis';
import {
  type Leaderboard,
  type LeaderboardQuery,
  leaderboardQuerySchema,
  leaderboardSchema,
  type Page,
  type Player,
  type RatingChange,
  type RatingHistoryQuery,
  ratingHistoryQuerySchema,
  ratingHistorySchema,
} from '@nertz/protocol';
import { RatingStore } from '@nertz/store';
import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { AnalyticsService } from '../analytics/analytics.service.js';
import { accepted } from '../http/refused.js';
import { Caller, MaybeSignedIn } from '../players/sign-in.js';

@Controller('v1')
@MaybeSignedIn()
export class RatingsController {
  constructor(
    private readonly ratings: RatingStore,
    private readonly analytics: AnalyticsService,
  ) {}

  @Get('leaderboard')
  @ApiOperation({ summary: "Players by rating; users' own bots are ranked apart" })
  @ApiOkResponse({ standardSchema: leaderboardSchema })
  async leaderboard(
    @Caller() caller: Player | null,
    @Query({ schema: leaderboardQuerySchema }) query: LeaderboardQuery,
  ): Promise<Leaderboard> {
    await this.analytics.caughtUp({ playerId: caller?.id });
    return { ...accepted(await this.ratings.leaders(query)), levels: LEVEL_RATINGS };
  }

  @Get('players/:id/ratings')
  @ApiOperation({ summary: "A player's rating after each rated match, newest first" })
  @ApiOkResponse({ standardSchema: ratingHistorySchema })
  async history(
    @Caller() caller: Player | null,
    @Param('id') id: string,
    @Query({ schema: ratingHistoryQuerySchema }) query: RatingHistoryQuery,
  ): Promise<Page<RatingChange>> {
    const player = await this.analytics.player(id, caller);
    await this.analytics.caughtUp({ playerId: player.id });
    return accepted(await this.ratings.history(player.id, query, caller?.id ?? null));
  }
}
