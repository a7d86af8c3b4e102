import { matchReport, REPORT_VERSION } from '@nertz/analysis';
import {
  type Problem,
  type ReportProgress,
  reportProgressSchema,
  type ReportQuery,
  reportQuerySchema,
  reportSchema,
} from '@nertz/protocol';
import { ReportStore, RETRY_FAILED_REPORT_S } from '@nertz/store';
import { Controller, Get, Param, Query, Res } from '@nestjs/common';
import { ApiAcceptedResponse, ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import type { Response } from 'express';
import { GatewayOptions } from '../gateway-options.js';
import { problem, sendProblem } from '../http/problems.js';
import { requireFinished } from '../matches/finished-hands.js';
import { MatchesService } from '../matches/matches.service.js';

/** A long match queues this many hands at a time, so that others' reports are built in between. */
const ORDERED_AT_ONCE = 10;

const failure = (hand: number): Problem =>
  problem(
    500,
    'report_failed',
    `The report on hand ${hand} could not be built, and the server has logged why. Other hands can be asked for with ?hand=.`,
  );

@Controller('v1/matches/:id')
export class ReportsController {
  constructor(
    private readonly options: GatewayOptions,
    private readonly matches: MatchesService,
    private readonly reports: ReportStore,
  ) {}

  @Get('analysis')
  @ApiOperation({ summary: 'The report on the hands finished so far, or on one of them' })
  @ApiOkResponse({ standardSchema: reportSchema })
  @ApiAcceptedResponse({ standardSchema: reportProgressSchema, description: 'Ask again after `Retry-After`' })
  async report(
    @Param('id') id: string,
    @Query({ schema: reportQuerySchema }) query: ReportQuery,
    @Res() response: Response,
  ): Promise<void> {
    const match = await this.matches.find(id);
    if (query.hand !== undefined) requireFinished(match, query.hand, 'hand');
    const hands = query.hand
      ? [query.hand]
      : Array.from({ length: match.handsPlayed }, (_, index) => index + 1);
    const outcomes = await this.reports.outcomes(match.id, REPORT_VERSION);
    const failed = hands.find((hand) => outcomes.get(hand) === false);
    if (failed !== undefined) {
      return sendProblem(response.set('Retry-After', String(RETRY_FAILED_REPORT_S)), failure(failed));
    }
    const missing = hands.filter((hand) => !outcomes.has(hand));
    const kept = missing.length === 0 ? await this.reports.read(match.id, REPORT_VERSION, hands) : [];
    if (kept.length === hands.length) return void response.json(matchReport(match.id, kept));
    this.order(match.id, missing.slice(0, ORDERED_AT_ONCE));
    const progress: ReportProgress = {
      status: 'building',
      handsBuilt: hands.length - missing.length,
      hands: hands.length,
    };
    response.status(202).set({ 'Retry-After': '1', 'Cache-Control': 'no-store' }).json(progress);
  }

  /** Every request orders what is missing again, so a queue that is away or has lost a job only delays it. */
  private order(matchId: string, hands: readonly number[]): void {
    const { queues, logger } = this.options;
    queues
      .orderReports(hands.map((hand) => ({ matchId, hand })))
      .catch((error: unknown) => logger.warn({ err: error, matchId }, 'A report could not be queued'));
  }
}
