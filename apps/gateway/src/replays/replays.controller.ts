import type { View } from '@nertz/domain';
import {
  type Player,
  type ReplayQuery,
  replayQuerySchema,
  replaySchema,
  type ReplaysQuery,
  replaysQuerySchema,
  type ViewQuery,
  viewQuerySchema,
  viewSchema,
} from '@nertz/protocol';
import { Controller, Get, Param, Query, Res, UseGuards, UseInterceptors } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiProduces } from '@nestjs/swagger';
import type { Response } from 'express';
import { resolveMe } from '../auth/resolve-me.js';
import { Caller, MaybeSignedIn } from '../auth/sign-in.js';
import { formatOf } from '../http/downloads.js';
import { ApiOtherFormats } from '../http/openapi.js';
import { TimeWarnings } from '../http/time-warnings.js';
import { Limit, openExports } from '../limits/limit.js';
import { Asker } from '../load/asker.js';
import { ExportGuard } from '../load/export-guard.js';
import { ReadBudget } from '../load/read-budget.js';
import { ReplaysService } from './replays.service.js';

@Controller('v1')
export class ReplaysController {
  constructor(
    private readonly replays: ReplaysService,
    private readonly budget: ReadBudget,
  ) {}

  @Get('matches/:id/replay')
  @Limit('history')
  @MaybeSignedIn({ ignoreWrongToken: true })
  @ApiOperation({ summary: 'The replay, as JSON or as NDJSON with one event a line' })
  @ApiOkResponse({ standardSchema: replaySchema })
  @ApiOtherFormats('ndjson')
  async replay(
    @Caller() caller: Player | null,
    @Param('id') id: string,
    @Query({ schema: replayQuerySchema }) query: ReplayQuery,
    @Res() response: Response,
  ): Promise<void> {
    const format = query.format ?? formatOf(response, ['json', 'ndjson']);
    const replay = await this.replays.replay(id, caller?.id ?? null, format);
    if (response.set('ETag', replay.etag).req.fresh) response.vary('Accept-Encoding').status(304).end();
    else await this.budget.send(response, replay);
  }

  @Get('matches/:id/view')
  @Limit('history')
  @MaybeSignedIn({ ignoreWrongToken: true })
  @ApiOperation({ summary: 'The public view as of one event, by default the latest' })
  @ApiOkResponse({ standardSchema: viewSchema })
  view(
    @Caller() caller: Player | null,
    @Param('id') id: string,
    @Query({ schema: viewQuerySchema }) { seq }: ViewQuery,
    @Asker() asker: string,
  ): Promise<View> {
    return this.replays.view(id, caller?.id ?? null, seq, asker);
  }

  @Get('replays')
  @Limit('exports', openExports)
  @MaybeSignedIn()
  @UseGuards(ExportGuard)
  @UseInterceptors(TimeWarnings)
  @ApiOperation({
    // Generated clients name their methods and classes by these.
    tags: ['Exports'],
    operationId: 'ExportsController_allReplays',
    summary: 'The replays of public matches and your own, newest first, one a line',
  })
  @ApiProduces('application/x-ndjson')
  @ApiOkResponse({ standardSchema: replaySchema })
  all(
    @Caller() caller: Player | null,
    @Query({ schema: replaysQuerySchema }) query: ReplaysQuery,
    @Res() response: Response,
  ): Promise<void> {
    const chunks = this.replays.lines(resolveMe(query, caller), caller?.id ?? null);
    return this.budget.send(response, { format: 'ndjson', chunks });
  }
}
