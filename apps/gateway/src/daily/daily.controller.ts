import {
  type Daily,
  type DailyQuery,
  dailyQuerySchema,
  dailySchema,
  type MatchSummary,
  matchSummarySchema,
  type Player,
} from '@nertz/protocol';
import { Controller, Get, Post, Query } from '@nestjs/common';
import { ApiCreatedResponse, ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { Caller, MaybeSignedIn, SignedIn } from '../auth/sign-in.js';
import { Limit } from '../limits/limit.js';
import { Asker } from '../load/asker.js';
import { DailyService } from './daily.service.js';

@Controller('v1/daily')
export class DailyController {
  constructor(private readonly daily: DailyService) {}

  @Post('attempts')
  @Limit('matches')
  @SignedIn()
  @ApiOperation({ summary: "Your one match with today's three hands; asking again gives the same one" })
  @ApiCreatedResponse({ standardSchema: matchSummarySchema })
  attempt(@Caller() caller: Player): Promise<MatchSummary> {
    return this.daily.attempt(caller);
  }

  @Get()
  @Limit('history')
  @MaybeSignedIn()
  @ApiOperation({ summary: "A day's ranks in the daily deal, with your own attempt and streak" })
  @ApiOkResponse({ standardSchema: dailySchema })
  day(
    @Caller() caller: Player | null,
    @Query({ schema: dailyQuerySchema }) query: DailyQuery,
    @Asker() asker: string,
  ): Promise<Daily> {
    return this.daily.day(query, caller, asker);
  }
}
