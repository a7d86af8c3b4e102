import {
  type DrillAnswerRequest,
  drillAnswerSchema,
  type Drills,
  drillsSchema,
  type DrillVerdict,
  drillVerdictSchema,
  type Player,
} from '@nertz/protocol';
import { Body, Controller, Get, HttpCode, Param, Post } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { Caller, SignedIn } from '../auth/sign-in.js';
import { Limit } from '../limits/limit.js';
import { Asker } from '../load/asker.js';
import { DrillsService } from './drills.service.js';
import { oncePerPlayer } from './once-per-player.js';

@Controller('v1')
export class DrillsController {
  constructor(private readonly drills: DrillsService) {}

  @Get('players/me/drills')
  @Limit(oncePerPlayer)
  @SignedIn()
  @ApiOperation({
    summary: 'Positions from your own key moments, or else from simulated hands, without their answers',
  })
  @ApiOkResponse({ standardSchema: drillsSchema })
  list(@Caller() caller: Player, @Asker() asker: string): Promise<Drills> {
    return this.drills.list(caller.id, asker);
  }

  @Post('drills/:id/answers')
  @Limit('drill_answers')
  @SignedIn()
  @HttpCode(200)
  @ApiOperation({ summary: 'Answer a drill, and learn the best move and the price of yours' })
  @ApiOkResponse({ standardSchema: drillVerdictSchema })
  answer(
    @Caller() caller: Player,
    @Param('id') id: string,
    @Body({ schema: drillAnswerSchema }) answer: DrillAnswerRequest,
  ): Promise<DrillVerdict> {
    return this.drills.answer(caller.id, id, answer);
  }
}
