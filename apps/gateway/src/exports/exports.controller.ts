import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { ratesOf } from '@nertz/analysis';
import { refuse } from '@nertz/domain';
import {
  handPageSchema,
  type HandRow,
  handRowSchema,
  type HandsQuery,
  handsQuerySchema,
  LIMITS,
  type Page,
  type Player,
  replaySchema,
  type ReplaysQuery,
  replaysQuerySchema,
} from '@nertz/protocol';
import { ExportStore, MatchStore, ReplayStore } from '@nertz/store';
import { Controller, Get, Query, Res } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiProduces } from '@nestjs/swagger';
import type { Response } from 'express';
import { AnalyticsService } from '../analytics/analytics.service.js';
import { accepted, Refused } from '../http/refused.js';
import { Caller, MaybeSignedIn } from '../players/sign-in.js';
import { formatOf, sendCsv, sendNdjson, sendStream } from './downloads.js';

const DEFAULT_PAGE = 50;
const PAGE_TOO_LONG = refuse(
  'invalid',
  `limit: A JSON page holds at most ${LIMITS.pageSize} rows. For more, ask for format=csv or format=ndjson.`,
  { field: 'limit' },
);

const decompress = promisify(gunzip);

@Controller('v1')
@MaybeSignedIn()
export class ExportsController {
  constructor(
    private readonly store: ExportStore,
    private readonly matches: MatchStore,
    private readonly replays: ReplayStore,
    private readonly analytics: AnalyticsService,
  ) {}

  @Get('hands')
  @ApiOperation({ summary: 'One row for each player and hand: a JSON page, or all as CSV or NDJSON' })
  @ApiOkResponse({ standardSchema: handPageSchema })
  async hands(
    @Caller() caller: Player | null,
    @Query({ schema: handsQuerySchema }) query: HandsQuery,
    @Res() response: Response,
  ): Promise<void> {
    const format = query.format ?? formatOf(response, ['json', 'csv', 'ndjson']);
    const { limit = DEFAULT_PAGE, cursor, matchId } = query;
    if (format === 'json' && limit > LIMITS.pageSize) throw new Refused(PAGE_TOO_LONG);
    const callerId = caller?.id ?? null;
    if (cursor === undefined)
      await this.analytics.caughtUp({ playerId: query.playerId ?? callerId, matchId });
    if (format === 'json') response.json(await this.handPage(query, limit, callerId));
    else if (format === 'ndjson') await sendNdjson(response, this.handPages(query, callerId));
    else await sendCsv(response, 'hands', Object.keys(handRowSchema.shape), this.handPages(query, callerId));
  }

  @Get('replays')
  @ApiOperation({ summary: 'The replays of public matches and your own, newest first, one a line' })
  @ApiProduces('application/x-ndjson')
  @ApiOkResponse({ standardSchema: replaySchema })
  allReplays(
    @Caller() caller: Player | null,
    @Query({ schema: replaysQuerySchema }) query: ReplaysQuery,
    @Res() response: Response,
  ): Promise<void> {
    return sendStream(response, 'ndjson', this.replayLines(query, caller?.id ?? null));
  }

  private async handPage(query: HandsQuery, limit: number, callerId: string | null): Promise<Page<HandRow>> {
    const { items, nextCursor } = accepted(await this.store.hands(query, limit, callerId));
    return { items: items.map((row) => Object.assign(row, ratesOf(row))), nextCursor };
  }

  private async *handPages(query: HandsQuery, callerId: string | null): AsyncGenerator<HandRow[], void> {
    let { cursor, limit: wanted = Infinity } = query;
    do {
      const page = await this.handPage({ ...query, cursor }, Math.min(wanted, LIMITS.pageSize), callerId);
      yield page.items;
      wanted -= page.items.length;
      cursor = page.nextCursor ?? undefined;
    } while (cursor !== undefined && wanted > 0);
  }

  private async *replayLines(
    query: ReplaysQuery,
    callerId: string | null,
  ): AsyncGenerator<Buffer | string, void> {
    let wanted = query.limit ?? Infinity;
    for await (const id of this.store.replayIds(query, callerId)) {
      const match = await this.matches.find(id);
      if (match === null) continue;
      yield await decompress(await this.replays.gzipped(match));
      yield '\n';
      if (--wanted === 0) return;
    }
  }
}
