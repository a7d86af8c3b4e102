import { MAX_SEATS } from '@nertz/domain';
import {
  type EditQuery,
  editQuerySchema,
  matchChangesSchema,
  type MatchSummary,
  matchSummarySchema,
  type Player,
  seatRequestSchema,
  wholeNumber,
} from '@nertz/protocol';
import {
  applyDecorators,
  Body,
  Controller,
  Delete,
  HttpCode,
  Param,
  Patch,
  Post,
  Put,
  Query,
} from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import type { z } from 'zod';
import { Caller, SignedIn } from '../auth/sign-in.js';
import { Limit } from '../limits/limit.js';
import { MatchesService } from './matches.service.js';
import { Rematches } from './rematches.js';
import { type ParsedSeat, SeatPlans } from './seat-plans.js';

const seatSchema = wholeNumber(0, MAX_SEATS - 1);

const Control = (summary: string, status = 200): MethodDecorator =>
  applyDecorators(
    HttpCode(status),
    ApiOperation({ summary }),
    ApiResponse({ status, standardSchema: matchSummarySchema }),
  );

@Controller('v1/matches/:id')
@SignedIn()
export class HostController {
  constructor(
    private readonly matches: MatchesService,
    private readonly plans: SeatPlans,
    private readonly rematches: Rematches,
  ) {}

  @Patch()
  @Control(
    'Change the title, tags or visibility; in the lobby the rules; there and between hands the seats. A match that is over can only be unlisted',
  )
  async edit(
    @Caller() caller: Player,
    @Param('id') id: string,
    @Body({ schema: matchChangesSchema }) request: z.output<typeof matchChangesSchema>,
    @Query({ schema: editQuerySchema }) { ifSeq }: EditQuery,
  ): Promise<MatchSummary> {
    const seats = request.seats === undefined ? undefined : await this.plans.all(request.seats, caller);
    return this.matches.control(id, caller.id, { type: 'edit', changes: { ...request, seats } }, ifSeq);
  }

  @Put('seats/:seat')
  @Control('Replace one seat, or add one after the last')
  async setSeat(
    @Caller() caller: Player,
    @Param('id') id: string,
    @Param('seat', { schema: seatSchema }) seat: number,
    @Body({ schema: seatRequestSchema }) request: ParsedSeat,
    @Query({ schema: editQuerySchema }) { ifSeq }: EditQuery,
  ): Promise<MatchSummary> {
    return this.matches.control(
      id,
      caller.id,
      {
        type: 'setSeat',
        seat,
        plan: await this.plans.one(request, caller),
      },
      ifSeq,
    );
  }

  @Delete('seats/:seat')
  @Control('Remove a seat from the lobby')
  removeSeat(
    @Caller() caller: Player,
    @Param('id') id: string,
    @Param('seat', { schema: seatSchema }) seat: number,
    @Query({ schema: editQuerySchema }) { ifSeq }: EditQuery,
  ): Promise<MatchSummary> {
    return this.matches.control(id, caller.id, { type: 'setSeat', seat, plan: null }, ifSeq);
  }

  @Post('start')
  @Control(
    'Deal without waiting; in the lobby, this drops the places that nobody has taken. Any player may once the host has resigned or been away for two minutes',
  )
  start(
    @Caller() caller: Player,
    @Param('id') id: string,
    @Query({ schema: editQuerySchema }) { ifSeq }: EditQuery,
  ): Promise<MatchSummary> {
    return this.matches.control(id, caller.id, { type: 'start' }, ifSeq);
  }

  @Post('pause')
  @Control('Pause the match')
  pause(@Caller() caller: Player, @Param('id') id: string): Promise<MatchSummary> {
    return this.matches.control(id, caller.id, { type: 'pause' });
  }

  @Post('resume')
  @Control(
    'Resume it, after a countdown. Any player may once a seated host has resigned, or has paused for two minutes with all the others present',
  )
  resume(@Caller() caller: Player, @Param('id') id: string): Promise<MatchSummary> {
    return this.matches.control(id, caller.id, { type: 'resume' });
  }

  @Post('end')
  @Control('End the match; a hand in play is not scored')
  end(@Caller() caller: Player, @Param('id') id: string): Promise<MatchSummary> {
    return this.matches.control(id, caller.id, { type: 'end' });
  }

  @Post('rematch')
  @Limit('matches')
  @Control(
    'Open the same table again with a new seed, and tell everyone at this one. Anyone who played may ask; the host stays',
    201,
  )
  rematch(@Caller() caller: Player, @Param('id') id: string): Promise<MatchSummary> {
    return this.rematches.ask(id, caller.id);
  }
}
