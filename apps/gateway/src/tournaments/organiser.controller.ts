import {
  type EntryChanges,
  entryChangesSchema,
  type Player,
  type Tournament,
  tournamentChangesSchema,
  tournamentSchema,
} from '@nertz/protocol';
import { applyDecorators, Body, Controller, HttpCode, Param, Patch, Post } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import type { z } from 'zod';
import { Authenticator } from '../auth/authenticator.js';
import { Caller, SignedIn } from '../auth/sign-in.js';
import { inviteCodes, Limit } from '../limits/limit.js';
import { TournamentsService } from './tournaments.service.js';

/** A route that changes a tournament, and answers with it. */
export const Change = (summary: string): MethodDecorator =>
  applyDecorators(
    Limit('tournament_changes', inviteCodes),
    SignedIn(),
    HttpCode(200),
    ApiOperation({ summary }),
    ApiOkResponse({ standardSchema: tournamentSchema }),
  );

@Controller('v1/tournaments/:id')
export class OrganiserController {
  constructor(
    private readonly tournaments: TournamentsService,
    private readonly auth: Authenticator,
  ) {}

  @Patch()
  @Change('Change the title, start, break or number of rounds; before the start, anything')
  edit(
    @Caller() { id: by }: Player,
    @Param('id') id: string,
    @Body({ schema: tournamentChangesSchema }) changes: z.output<typeof tournamentChangesSchema>,
  ): Promise<Tournament> {
    return this.tournaments.change(id, { type: 'edit', by, changes });
  }

  @Patch('entries/:playerId')
  @Change("Set an entrant's handicap, from the next round on")
  async handicap(
    @Caller() caller: Player,
    @Param('id') id: string,
    @Param('playerId') playerId: string,
    @Body({ schema: entryChangesSchema }) { nertzPileSize }: EntryChanges,
  ): Promise<Tournament> {
    const player = await this.auth.playerNamed(playerId, caller);
    return this.tournaments.change(id, {
      type: 'handicap',
      by: caller.id,
      playerId: player.id,
      nertzPileSize,
    });
  }

  @Post('start')
  @Change('Start the tournament')
  start(@Caller() { id: by }: Player, @Param('id') id: string): Promise<Tournament> {
    return this.tournaments.change(id, { type: 'start', by });
  }

  @Post('pause')
  @Change('Hold the next round, for a day at most. Tables that are in play go on')
  pause(@Caller() { id: by }: Player, @Param('id') id: string): Promise<Tournament> {
    return this.tournaments.change(id, { type: 'pause', by });
  }

  @Post('resume')
  @Change('Let the next round begin')
  resume(@Caller() { id: by }: Player, @Param('id') id: string): Promise<Tournament> {
    return this.tournaments.change(id, { type: 'resume', by });
  }

  @Post('end')
  @Change('End the tournament and its tables. A round that is in play does not count')
  end(@Caller() { id: by }: Player, @Param('id') id: string): Promise<Tournament> {
    return this.tournaments.end(id, by);
  }
}
