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
  type TakeSeat,
  takeSeatSchema,
} from '@nertz/protocol';
import { MatchStore } from '@nertz/store';
import { Body, Controller, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import { ApiCreatedResponse, ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import type { z } from 'zod';
import { accepted } from '../http/refused.js';
import { Caller, MaybeSignedIn, SignedIn } from '../players/sign-in.js';
import { EarlierDeals } from './earlier-deals.js';
import { MatchesService } from './matches.service.js';
import { SeatPlans } from './seat-plans.js';

@Controller('v1/matches')
export class MatchesController {
  constructor(
    private readonly matches: MatchesService,
    private readonly store: MatchStore,
    private readonly plans: SeatPlans,
    private readonly deals: EarlierDeals,
  ) {}

  @Post()
  @SignedIn()
  @ApiOperation({ summary: 'Open a table, as its host' })
  @ApiCreatedResponse({ standardSchema: matchSummarySchema })
  async create(
    @Caller() caller: Player,
    @Body({ schema: newMatchSchema }) { deal, ...request }: z.output<typeof newMatchSchema>,
  ): Promise<MatchSummary> {
    const order = { ...request, hostId: caller.id, seats: await this.plans.all(request.seats, caller) };
    return this.matches.create({ ...order, ...(deal && (await this.deals.settingsFor(deal, order))) });
  }

  @Get()
  @MaybeSignedIn()
  @ApiOperation({ summary: 'Public matches and your own, newest first' })
  @ApiOkResponse({ standardSchema: matchPageSchema })
  async list(
    @Caller() caller: Player | null,
    @Query({ schema: matchQuerySchema }) query: MatchQuery,
  ): Promise<Page<MatchSummary>> {
    return accepted(await this.store.list(query, caller?.id ?? null));
  }

  @Get(':id')
  @ApiOperation({ summary: "A match's summary" })
  @ApiOkResponse({ standardSchema: matchSummarySchema })
  find(@Param('id') id: string): Promise<MatchSummary> {
    return this.matches.find(id);
  }

  @Post(':id/seats')
  @SignedIn()
  @HttpCode(200)
  @ApiOperation({ summary: "Take an open place, by the match's id or invite code" })
  @ApiOkResponse({ standardSchema: seatTakenSchema })
  sit(
    @Caller() caller: Player,
    @Param('id') idOrCode: string,
    @Body({ schema: takeSeatSchema.optional() }) request?: TakeSeat,
  ): Promise<SeatTaken> {
    return this.matches.sit(idOrCode, caller, request?.seat);
  }
}
