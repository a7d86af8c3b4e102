import {
  isId,
  type Player,
  type Problem,
  reportProgressSchema,
  type ReportQuery,
  reportQuerySchema,
  reportSchema,
} from '@nertz/protocol';
import { RETRY_FAILED_REPORT_S } from '@nertz/store';
import { Controller, Get, Param, Query, Res } from '@nestjs/common';
import { ApiAcceptedResponse, ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import type { Response } from 'express';
import { Caller, MaybeSignedIn } from '../auth/sign-in.js';
import { problem, sendProblem } from '../http/problems.js';
import { sendProgress } from '../http/progress.js';
import { Limit, type LimitCheck } from '../limits/limit.js';
import { Asker } from '../load/asker.js';
import { ReadBudget } from '../load/read-budget.js';
import { ReportsService } from './reports.service.js';

/** A client asks again and again while a report is being built, so each match is paid for once. */
const oncePerMatch: LimitCheck = ({ limits, address, request: { params } }) =>
  isId(params.id) ? limits.rates.spendOnce('reports', address, params.id.toLowerCase()) : undefined;

const failure = (hand: number): Problem =>
  problem(
    500,
    'report_failed',
    `The report on hand ${hand} could not be built, and the server has logged why. Other hands can be asked for with ?hand=.`,
  );

@Controller('v1/matches/:id')
export class ReportsController {
  constructor(
    private readonly reports: ReportsService,
    private readonly budget: ReadBudget,
  ) {}

  @Get('analysis')
  @Limit(oncePerMatch)
  @MaybeSignedIn({ ignoreWrongToken: true })
  @ApiOperation({ summary: 'The report on the hands finished so far, or on one of them' })
  @ApiOkResponse({ standardSchema: reportSchema })
  @ApiAcceptedResponse({ standardSchema: reportProgressSchema, description: 'Ask again after `Retry-After`' })
  async report(
    @Caller() caller: Player | null,
    @Param('id') id: string,
    @Query({ schema: reportQuerySchema }) query: ReportQuery,
    @Asker() asker: string,
    @Res() response: Response,
  ): Promise<void> {
    const outcome = await this.reports.report(id, caller?.id ?? null, query.hand, asker, () =>
      this.budget.reserveFor(response),
    );
    switch (outcome.status) {
      case 'built':
        return void response.json(outcome.report);
      case 'building':
        return sendProgress(response, outcome);
      case 'failed':
        return sendProblem(response.set('Retry-After', String(RETRY_FAILED_REPORT_S)), failure(outcome.hand));
    }
  }
}
