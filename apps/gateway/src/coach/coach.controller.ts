import {
  type CoachQuery,
  coachQuerySchema,
  coachSchema,
  type Player,
  reportProgressSchema,
} from '@nertz/protocol';
import { Controller, Get, Param, Query, Res } from '@nestjs/common';
import { ApiAcceptedResponse, ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import type { Response } from 'express';
import { Authenticator } from '../auth/authenticator.js';
import { Caller, MaybeSignedIn } from '../auth/sign-in.js';
import { sendProgress } from '../http/progress.js';
import { Limit } from '../limits/limit.js';
import { Asker } from '../load/asker.js';
import { CoachService } from './coach.service.js';
import { oncePerPlayer } from './once-per-player.js';

@Controller('v1/players/:id/coach')
export class CoachController {
  constructor(
    private readonly service: CoachService,
    private readonly auth: Authenticator,
  ) {}

  @Get()
  @Limit(oncePerPlayer)
  @MaybeSignedIn()
  @ApiOperation({
    summary: "Where a player's points went in their last 20 hands; `me` stands for the caller",
  })
  @ApiOkResponse({ standardSchema: coachSchema })
  @ApiAcceptedResponse({ standardSchema: reportProgressSchema, description: 'Ask again after `Retry-After`' })
  async coach(
    @Caller() caller: Player | null,
    @Param('id') id: string,
    @Query({ schema: coachQuerySchema }) query: CoachQuery,
    @Asker() asker: string,
    @Res() response: Response,
  ): Promise<void> {
    const player = await this.auth.playerNamed(id, caller);
    const outcome = await this.service.coach(player.id, query, caller?.id ?? null, asker);
    if ('status' in outcome) sendProgress(response, outcome);
    else response.json(outcome);
  }
}
