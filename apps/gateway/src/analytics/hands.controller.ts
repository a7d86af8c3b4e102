import { refuse } from '@nertz/domain';
import {
  handPageSchema,
  handRowSchema,
  type HandsQuery,
  handsQuerySchema,
  LIMITS,
  type Player,
} from '@nertz/protocol';
import { Controller, Get, Query, Res, UseGuards, UseInterceptors } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import type { Response } from 'express';
import { resolveMe } from '../auth/resolve-me.js';
import { Caller, MaybeSignedIn } from '../auth/sign-in.js';
import { formatOf } from '../http/downloads.js';
import { ApiOtherFormats } from '../http/openapi.js';
import { Refused } from '../http/refused.js';
import { csvDownload, ndjsonDownload } from '../http/rows.js';
import { TimeWarnings } from '../http/time-warnings.js';
import { Limit, openExports } from '../limits/limit.js';
import { Asker } from '../load/asker.js';
import { ExportGuard } from '../load/export-guard.js';
import { ReadBudget } from '../load/read-budget.js';
import { HandsService } from './hands.service.js';

const COLUMNS = Object.keys(handRowSchema.shape);
const DEFAULT_PAGE = 50;
const PAGE_TOO_LONG = refuse(
  'invalid',
  `limit: A JSON page holds at most ${LIMITS.pageSize} rows. For more, ask for format=csv or format=ndjson.`,
  { field: 'limit' },
);

@Controller('v1/hands')
export class HandsController {
  constructor(
    private readonly hands: HandsService,
    private readonly budget: ReadBudget,
  ) {}

  @Get()
  @Limit('exports', openExports)
  @MaybeSignedIn()
  @UseGuards(ExportGuard)
  @UseInterceptors(TimeWarnings)
  @ApiOperation({
    // Generated clients name their methods and classes by these.
    tags: ['Exports'],
    operationId: 'ExportsController_hands',
    summary: 'One row for each player and hand: a JSON page, or all as CSV or NDJSON',
  })
  @ApiOkResponse({ standardSchema: handPageSchema })
  @ApiOtherFormats('csv', 'ndjson')
  async list(
    @Caller() caller: Player | null,
    @Query({ schema: handsQuerySchema }) asked: HandsQuery,
    @Asker() asker: string,
    @Res() response: Response,
  ): Promise<void> {
    const query = resolveMe(asked, caller);
    const format = query.format ?? formatOf(response, ['json', 'csv', 'ndjson']);
    const { limit = DEFAULT_PAGE } = query;
    if (format === 'json' && limit > LIMITS.pageSize) throw new Refused(PAGE_TOO_LONG);
    const callerId = caller?.id ?? null;
    await this.hands.waitForRows(query, callerId);
    if (format === 'json') {
      response.json(await this.budget.inTurn(asker, () => this.hands.page(query, limit, callerId)));
      return;
    }
    const pages = this.hands.pages(query, callerId);
    await this.budget.send(
      response,
      format === 'csv' ? csvDownload('hands', COLUMNS, pages) : ndjsonDownload(pages),
    );
  }
}
