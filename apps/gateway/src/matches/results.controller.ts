import {
  type Player,
  type ResultFeed,
  resultFeedSchema,
  type ResultsQuery,
  resultsQuerySchema,
} from '@nertz/protocol';
import { Controller, Get, Query } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { Caller, MaybeSignedIn } from '../auth/sign-in.js';
import { Limit } from '../limits/limit.js';
import { Summaries } from './summaries.js';

@Controller('v1/results')
export class ResultsController {
  constructor(private readonly summaries: Summaries) {}

  @Get()
  @Limit('history')
  @MaybeSignedIn()
  @ApiOperation({
    summary: 'Public matches and your own in the order in which they ended; poll it and miss none',
  })
  @ApiOkResponse({ standardSchema: resultFeedSchema })
  list(
    @Caller() caller: Player | null,
    @Query({ schema: resultsQuerySchema }) query: ResultsQuery,
  ): Promise<ResultFeed> {
    return this.summaries.results(query, caller?.id ?? null);
  }
}
