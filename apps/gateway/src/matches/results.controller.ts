import {
  type Player,
  type ResultFeed,
  resultFeedSchema,
  type ResultsQuery,
  resultsQuerySchema,
} from '@nertz/protocol';
import { Controller, Get, Query, UseInterceptors } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { resolveMe } from '../auth/resolve-me.js';
import { Caller, MaybeSignedIn } from '../auth/sign-in.js';
import { TimeWarnings } from '../http/time-warnings.js';
import { Limit } from '../limits/limit.js';
import { Asker } from '../load/asker.js';
import { Summaries } from './summaries.js';

@Controller('v1/results')
export class ResultsController {
  constructor(private readonly summaries: Summaries) {}

  @Get()
  @Limit('history')
  @MaybeSignedIn()
  @UseInterceptors(TimeWarnings)
  @ApiOperation({
    summary: 'Public matches and your own in the order in which they ended; poll it and miss none',
  })
  @ApiOkResponse({ standardSchema: resultFeedSchema })
  list(
    @Caller() caller: Player | null,
    @Query({ schema: resultsQuerySchema }) query: ResultsQuery,
    @Asker() asker: string,
  ): Promise<ResultFeed> {
    return this.summaries.results(resolveMe(query, caller), caller?.id ?? null, asker);
  }
}
