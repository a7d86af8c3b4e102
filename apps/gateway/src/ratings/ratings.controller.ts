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
import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { Authenticator } from '../auth/authenticator.js';
import { Caller, MaybeSignedIn } from '../auth/sign-in.js';
import { RatingsService } from './ratings.service.js';

@Controller('v1')
@MaybeSignedIn()
export class RatingsController {
  constructor(
    private readonly ratings: RatingsService,
    private readonly auth: Authenticator,
  ) {}

  @Get('leaderboard')
  @ApiOperation({ summary: "Players by rating; users' own bots are ranked apart" })
  @ApiOkResponse({ standardSchema: leaderboardSchema })
  leaderboard(
    @Caller() caller: Player | null,
    @Query({ schema: leaderboardQuerySchema }) query: LeaderboardQuery,
  ): Promise<Leaderboard> {
    return this.ratings.leaderboard(query, caller?.id ?? null);
  }

  @Get('players/:id/ratings')
  @ApiOperation({ summary: "A player's rating after each rated match, newest first" })
  @ApiOkResponse({ standardSchema: ratingHistorySchema })
  async history(
    @Caller() caller: Player | null,
    @Param('id') id: string,
    @Query({ schema: ratingHistoryQuerySchema }) query: RatingHistoryQuery,
  ): Promise<Page<RatingChange>> {
    const player = await this.auth.playerNamed(id, caller);
    return this.ratings.history(player.id, query, caller?.id ?? null);
  }
}
