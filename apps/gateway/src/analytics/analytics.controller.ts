import {
  type AnalyticsQuery,
  analyticsQuerySchema,
  analyticsSchema,
  groupSchema,
  type Player,
} from '@nertz/protocol';
import { Controller, Get, Param, Query, Res, UseInterceptors } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import type { Response } from 'express';
import { Authenticator } from '../auth/authenticator.js';
import { resolveMe } from '../auth/resolve-me.js';
import { Caller, MaybeSignedIn } from '../auth/sign-in.js';
import { formatOf } from '../http/downloads.js';
import { ApiOtherFormats } from '../http/openapi.js';
import { csvDownload } from '../http/rows.js';
import { TimeWarnings } from '../http/time-warnings.js';
import { Limit } from '../limits/limit.js';
import { Asker } from '../load/asker.js';
import { ReadBudget } from '../load/read-budget.js';
import { AnalyticsService } from './analytics.service.js';

@Controller('v1/players/:id/analytics')
export class AnalyticsController {
  constructor(
    private readonly service: AnalyticsService,
    private readonly auth: Authenticator,
    private readonly budget: ReadBudget,
  ) {}

  @Get()
  @Limit('history')
  @MaybeSignedIn()
  @UseInterceptors(TimeWarnings)
  @ApiOperation({ summary: "A player's totals, trends, recent form and habit; `me` stands for the caller" })
  @ApiOkResponse({ standardSchema: analyticsSchema })
  @ApiOtherFormats('csv')
  async analytics(
    @Caller() caller: Player | null,
    @Param('id') id: string,
    @Query({ schema: analyticsQuerySchema }) query: AnalyticsQuery,
    @Asker() asker: string,
    @Res() response: Response,
  ): Promise<void> {
    const player = await this.auth.playerNamed(id, caller);
    const analytics = await this.service.analytics(
      player,
      resolveMe(query, caller),
      caller?.id ?? null,
      asker,
    );
    if ((query.format ?? formatOf(response, ['json', 'csv'])) === 'json') {
      response.json(analytics);
      return;
    }
    const all = { key: 'all', label: player.name, ...analytics.totals };
    const rows = analytics.groupBy === null ? [all] : analytics.groups;
    await this.budget.send(response, csvDownload('analytics', Object.keys(groupSchema.shape), [rows]));
  }
}
