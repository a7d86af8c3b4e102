import {
  newTournamentSchema,
  type Page,
  type Player,
  type Tournament,
  tournamentPageSchema,
  type TournamentQuery,
  tournamentQuerySchema,
  tournamentSchema,
} from '@nertz/protocol';
import { Body, Controller, Delete, Get, Param, Post, Query } from '@nestjs/common';
import { ApiCreatedResponse, ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import type { z } from 'zod';
import { Authenticator } from '../auth/authenticator.js';
import { resolveMe } from '../auth/resolve-me.js';
import { Caller, MaybeSignedIn, SignedIn } from '../auth/sign-in.js';
import { inviteCodes, Limit } from '../limits/limit.js';
import { Asker } from '../load/asker.js';
import { ReadBudget } from '../load/read-budget.js';
import { Change } from './organiser.controller.js';
import { TournamentReader } from './tournament-reader.js';
import { TournamentsService } from './tournaments.service.js';

@Controller('v1/tournaments')
export class TournamentsController {
  constructor(
    private readonly tournaments: TournamentsService,
    private readonly reader: TournamentReader,
    private readonly auth: Authenticator,
    private readonly budget: ReadBudget,
  ) {}

  @Post()
  @Limit('tournaments')
  @SignedIn()
  @ApiOperation({ summary: 'Open a tournament, as its organiser' })
  @ApiCreatedResponse({ standardSchema: tournamentSchema })
  create(
    @Caller() caller: Player,
    @Body({ schema: newTournamentSchema }) settings: z.output<typeof newTournamentSchema>,
  ): Promise<Tournament> {
    return this.tournaments.create(settings, caller.id);
  }

  @Get()
  @Limit('history')
  @MaybeSignedIn()
  @ApiOperation({ summary: 'Public tournaments and your own, newest first' })
  @ApiOkResponse({ standardSchema: tournamentPageSchema })
  list(
    @Caller() caller: Player | null,
    @Query({ schema: tournamentQuerySchema }) query: TournamentQuery,
    @Asker() asker: string,
  ): Promise<Page<Tournament>> {
    return this.budget.inTurn(asker, () => this.reader.list(resolveMe(query, caller), caller?.id ?? null));
  }

  @Get(':id')
  @Limit(inviteCodes)
  @ApiOperation({ summary: 'A tournament, by its id or code' })
  @ApiOkResponse({ standardSchema: tournamentSchema })
  find(@Param('id') idOrCode: string, @Asker() asker: string): Promise<Tournament> {
    return this.budget.inTurn(asker, async () => this.reader.tournament(await this.reader.idOf(idOrCode)));
  }

  @Post(':id/entries')
  @Change(
    'Enter. A round seats those who finished the last one, or have had an inbox open in the last five minutes',
  )
  enter(@Caller() account: Player, @Param('id') idOrCode: string): Promise<Tournament> {
    return this.tournaments.change(idOrCode, { type: 'enter', account });
  }

  @Delete(':id/entries/:playerId')
  @Change('Withdraw `me`. The organiser may remove anybody, who then cannot enter again')
  async withdraw(
    @Caller() caller: Player,
    @Param('id') idOrCode: string,
    @Param('playerId') playerId: string,
  ): Promise<Tournament> {
    const player = await this.auth.playerNamed(playerId, caller);
    return this.tournaments.change(idOrCode, { type: 'withdraw', by: caller.id, playerId: player.id });
  }
}
