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
  type Stakes,
  stakesSchema,
} from '@nertz/protocol';
import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { Authenticator } from '../auth/authenticator.js';
import { Caller, MaybeSignedIn, SignedIn } from '../auth/sign-in.js';
import { Limit } from '../limits/limit.js';
import { Asker } from '../load/asker.js';
import { RatingsService } from './ratings.service.js';

@Controller('v1')
export class RatingsController {
  constructor(
    private readonly ratings: RatingsService,
    private readonly auth: Authenticator,
  ) {}

  @Get('leaderboard')
  @MaybeSignedIn()
  @ApiOperation({ summary: "Players by rating, provisional ones last; users' own bots are ranked apart" })
  @ApiOkResponse({ standardSchema: leaderboardSchema })
  leaderboard(
    @Caller() caller: Player | null,
    @Query({ schema: leaderboardQuerySchema }) query: LeaderboardQuery,
    @Asker() asker: string,
  ): Promise<Leaderboard> {
    return this.ratings.leaderboard(query, caller?.id ?? null, asker);
  }

  @Get('matches/:id/stakes')
  @Limit('history')
  @SignedIn()
  @ApiOperation({ summary: 'What resigning or ending this match now would cost you' })
  @ApiOkResponse({ standardSchema: stakesSchema })
  stakes(@Caller() caller: Player, @Param('id') id: string): Promise<Stakes> {
    return this.ratings.stakes(id, caller.id);
  }

  @Get('players/:id/ratings')
  @MaybeSignedIn()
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
