import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import { foldView, isRefusal, refuse, toLive, type View } from '@nertz/domain';
import { type Replay, type ReplaysQuery, toNdjson } from '@nertz/protocol';
import { EventReader, ExportStore, ReplayStore } from '@nertz/store';
import { Injectable } from '@nestjs/common';
import { accepted, Refused } from '../http/refused.js';
import { MatchAccess } from '../matches/matches.module.js';
import { Tables } from '../tables/tables.js';

const compress = promisify(gzip);
const decompress = promisify(gunzip);

@Injectable()
export class ReplaysService {
  constructor(
    private readonly access: MatchAccess,
    private readonly replays: ReplayStore,
    private readonly exports: ExportStore,
    private readonly events: EventReader,
    private readonly tables: Tables,
  ) {}

  async replay(
    id: string,
    callerId: string | null,
    { format, gzipped }: { format: 'json' | 'ndjson'; gzipped: boolean },
  ): Promise<Buffer | string> {
    const stored = await this.replays.gzipped(accepted(await this.access.read(id, callerId)));
    if (format === 'json') return gzipped ? stored : decompress(stored);
    const text = toNdjson(JSON.parse(String(await decompress(stored))) as Replay);
    return gzipped ? compress(text) : text;
  }

  /** One replay a line. */
  async *lines(query: ReplaysQuery, callerId: string | null): AsyncGenerator<Buffer | string, void> {
    let wanted = query.limit ?? Infinity;
    for await (const id of this.exports.replayIds(query, callerId)) {
      const match = await this.access.read(id, callerId);
      if (isRefusal(match)) continue;
      yield await decompress(await this.replays.gzipped(match));
      yield '\n';
      if (--wanted === 0) return;
    }
  }

  async view(id: string, callerId: string | null, seq: number | undefined): Promise<View> {
    const match = accepted(await this.access.read(id, callerId));
    const live = this.tables.viewOf(match.id);
    if (live !== undefined && (seq ?? live.seq) === live.seq) return live;
    const view = foldView((await this.events.readHand(match.id, seq)).map(toLive));
    if (seq === undefined || view.seq === seq) return view;
    throw new Refused(refuse('invalid', `seq: The latest event is ${view.seq}.`, { field: 'seq' }));
  }
}
