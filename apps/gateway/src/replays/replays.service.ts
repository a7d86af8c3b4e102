import { createHash } from 'node:crypto';
import { isRefusal, refuse, type View } from '@nertz/domain';
import { type MatchSummary, replayOf, type ReplaysQuery } from '@nertz/protocol';
import { ExportStore, MatchStore, ReplayStore, STORED_REPLAY_VERSION } from '@nertz/store';
import { Injectable } from '@nestjs/common';
import type { Download } from '../http/downloads.js';
import { type Chunks, gunzipped } from '../http/gzip-chunks.js';
import { accepted, Refused } from '../http/refused.js';
import { PastStates } from '../load/past-states.js';
import { MatchAccess } from '../matches/matches.module.js';
import { Tables } from '../tables/tables.js';

/** The summary says how far a replay goes, and the events up to there change only with the match's revision. */
function etagOf(match: MatchSummary, revision: number | undefined, format: string): string {
  const facts = JSON.stringify([replayOf(match, []), revision, STORED_REPLAY_VERSION, format]);
  return `W/"${createHash('sha256').update(facts).digest('base64url')}"`;
}

@Injectable()
export class ReplaysService {
  constructor(
    private readonly access: MatchAccess,
    private readonly matches: MatchStore,
    private readonly replays: ReplayStore,
    private readonly exports: ExportStore,
    private readonly past: PastStates,
    private readonly tables: Tables,
  ) {}

  async replay(
    id: string,
    callerId: string | null,
    format: 'json' | 'ndjson',
  ): Promise<Download & { etag: string }> {
    const match = accepted(await this.access.read(id, callerId));
    const revision = await this.matches.revisionOf(match.id);
    const kept = format === 'json' ? await this.replays.kept(match) : null;
    const chunks = kept ?? this.replays.fromLog(match, format);
    return { format, chunks, isGzipped: kept !== null, etag: etagOf(match, revision, format) };
  }

  /** One replay a line. */
  async *lines(query: ReplaysQuery, callerId: string | null): Chunks {
    let wanted = query.limit ?? Infinity;
    for await (const id of this.exports.replayIds(query, callerId)) {
      const match = await this.access.read(id, callerId);
      if (isRefusal(match)) continue;
      const kept = await this.replays.kept(match);
      yield* kept === null ? this.replays.fromLog(match, 'json') : gunzipped(kept);
      yield '\n';
      if (--wanted === 0) return;
    }
  }

  async view(id: string, callerId: string | null, seq: number | undefined, asker: string): Promise<View> {
    const match = accepted(await this.access.read(id, callerId));
    const live = this.tables.viewOf(match.id);
    if (live !== undefined && (seq ?? live.seq) === live.seq) return live;
    const { view } = await this.past.at(match.id, seq, asker);
    if (seq === undefined || view.seq === seq) return view;
    throw new Refused(refuse('invalid', `seq: The latest event is ${view.seq}.`, { field: 'seq' }));
  }
}
