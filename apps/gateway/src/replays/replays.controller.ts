import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import { foldView, refuse, toLive, type View } from '@nertz/domain';
import {
  type Replay,
  type ReplayQuery,
  replayQuerySchema,
  replaySchema,
  toNdjson,
  type ViewQuery,
  viewQuerySchema,
  viewSchema,
} from '@nertz/protocol';
import { EventReader, ReplayStore } from '@nertz/store';
import { Controller, Get, Param, Query, Req, Res } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { formatOf } from '../exports/downloads.js';
import { Hosting } from '../hosting/hosting.js';
import { Refused } from '../http/refused.js';
import { MatchesService } from '../matches/matches.service.js';

const compress = promisify(gzip);
const decompress = promisify(gunzip);

const asJson = async (gzipped: Buffer, packed: boolean): Promise<Buffer> =>
  packed ? gzipped : decompress(gzipped);

async function asNdjson(gzipped: Buffer, packed: boolean): Promise<Buffer | string> {
  const text = toNdjson(JSON.parse(String(await decompress(gzipped))) as Replay);
  return packed ? compress(text) : text;
}

@Controller('v1/matches/:id')
export class ReplaysController {
  constructor(
    private readonly matches: MatchesService,
    private readonly replays: ReplayStore,
    private readonly events: EventReader,
    private readonly hosting: Hosting,
  ) {}

  @Get('replay')
  @ApiOperation({ summary: 'The replay, as JSON or as NDJSON with one event a line' })
  @ApiOkResponse({ standardSchema: replaySchema })
  async replay(
    @Param('id') id: string,
    @Query({ schema: replayQuerySchema }) { format }: ReplayQuery,
    @Req() request: Request,
    @Res() response: Response,
  ): Promise<void> {
    const gzipped = await this.replays.gzipped(await this.matches.find(id));
    const packed = request.acceptsEncodings('gzip') === 'gzip';
    const lines = (format ?? formatOf(response, ['json', 'ndjson'])) === 'ndjson';
    const body = await (lines ? asNdjson : asJson)(gzipped, packed);
    if (packed) response.set('Content-Encoding', 'gzip');
    response.vary('Accept-Encoding');
    response.type(lines ? 'application/x-ndjson; charset=utf-8' : 'json').send(body);
  }

  @Get('view')
  @ApiOperation({ summary: 'The public view as of one event, by default the latest' })
  @ApiOkResponse({ standardSchema: viewSchema })
  async view(@Param('id') id: string, @Query({ schema: viewQuerySchema }) { seq }: ViewQuery): Promise<View> {
    const live = this.hosting.tables.find(id)?.state.view;
    if (live !== undefined && (seq ?? live.seq) === live.seq) return live;
    const match = await this.matches.find(id);
    const view = foldView((await this.events.readHand(match.id, seq)).map(toLive));
    if (seq === undefined || view.seq === seq) return view;
    throw new Refused(refuse('invalid', `seq: The latest event is ${view.seq}.`, { field: 'seq' }));
  }
}
