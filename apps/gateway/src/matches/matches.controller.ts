import {
  matchPageSchema,
  type MatchQuery,
  matchQuerySchema,
  type MatchSummary,
  matchSummarySchema,
  newMatchSchema,
  type Page,
  type Player,
  type SeatTaken,
  seatTakenSchema,
  type SummaryQuery,
  summaryQuerySchema,
  type TakeSeat,
  takeSeatSchema,
} from '@nertz/protocol';
import { Body, Controller, Get, HttpCode, Param, Post, Query, UseInterceptors } from '@nestjs/common';
import { ApiBody, ApiCreatedResponse, ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { resolveMe } from '../auth/resolve-me.js';
import { Caller, MaybeSignedIn, SignedIn } from '../auth/sign-in.js';
import { TimeWarnings } from '../http/time-warnings.js';
import { inviteCodes, Limit } from '../limits/limit.js';
import { Asker } from '../load/asker.js';
import { MatchesService, type ParsedMatch } from './matches.service.js';
import { Summaries } from './summaries.js';

@Controller('v1/matches')
export class MatchesController {
  constructor(
    private readonly matches: MatchesService,
    private readonly summaries: Summaries,
  ) {}

  @Post()
  @Limit('matches')
  @SignedIn()
  @ApiOperation({ summary: 'Open a table, as its host' })
  @ApiCreatedResponse({ standardSchema: matchSummarySchema })
  create(
    @Caller() caller: Player,
    @Body({ schema: newMatchSchema }) request: ParsedMatch,
  ): Promise<MatchSummary> {
    return this.matches.create(request, caller);
  }

  @Get()
  @MaybeSignedIn()
  @UseInterceptors(TimeWarnings)
  @ApiOperation({ summary: 'Public matches and your own, newest first' })
  @ApiOkResponse({ standardSchema: matchPageSchema })
  list(
    @Caller() caller: Player | null,
    @Query({ schema: matchQuerySchema }) query: MatchQuery,
    @Asker() asker: string,
  ): Promise<Page<MatchSummary>> {
    return this.summaries.list(resolveMe(query, caller), caller?.id ?? null, asker);
  }

  @Get(':id')
  @Limit(inviteCodes)
  @MaybeSignedIn({ ignoreWrongToken: true })
  @ApiOperation({ summary: "A match's summary, by its id or invite code" })
  @ApiOkResponse({ standardSchema: matchSummarySchema })
  async find(
    @Caller() caller: Player | null,
    @Param('id') idOrCode: string,
    @Query({ schema: summaryQuerySchema }) query: SummaryQuery,
  ): Promise<MatchSummary> {
    return this.summaries.find(await this.matches.idOf(idOrCode), caller?.id ?? null, query);
  }

  @Post(':id/seats')
  @Limit(inviteCodes)
  @SignedIn()
  @HttpCode(200)
  @ApiOperation({ summary: "Take an open place, by the match's id or invite code" })
  @ApiBody({ required: false })
  @ApiOkResponse({ standardSchema: seatTakenSchema })
  sit(
    @Caller() caller: Player,
    @Param('id') idOrCode: string,
    @Body({ schema: takeSeatSchema.optional() }) request?: TakeSeat,
  ): Promise<SeatTaken> {
    return this.matches.sit(idOrCode, caller, request?.seat);
  }
}
