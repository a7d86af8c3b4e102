import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { isOver, type MatchEvent, PRESETS } from '@nertz/domain';
import { type MatchSummary, replayOf, toNdjson, withoutSeed } from '@nertz/protocol';
import { Injectable } from '@nestjs/common';
import { DataSource, type Repository } from 'typeorm';
import { ReplayEntity } from './entities/replay.entity.js';
import { EventReader } from './event-reader.js';

/** Raise it when the same log would give another replay, as with a new field in the summary. */
const REVISION = 3;
/** A new house rule changes every replay too. */
export const STORED_REPLAY_VERSION = 100 * REVISION + Object.keys(PRESETS.standard).length;

/** It unpacks to about ten times as much. */
const SLICE_BYTES = 32 * 1024;
const JSON_END = ']}';

/** Replays, a piece at a time. Those of finished matches are kept as gzipped JSON; the log can always make one again. */
@Injectable()
export class ReplayStore {
  private readonly rows: Repository<ReplayEntity>;

  constructor(
    private readonly source: DataSource,
    private readonly events: EventReader,
  ) {
    this.rows = source.getRepository(ReplayEntity);
  }

  /** The gzipped JSON, if it is kept. */
  async kept(match: MatchSummary): Promise<AsyncGenerator<Buffer, void> | null> {
    const size = isOver(match) ? (await this.slice(match.id, 0, 0))?.size : undefined;
    return size === undefined ? null : this.slices(match.id, size);
  }

  /** The same JSON, or its NDJSON, made from the log. */
  async *fromLog(match: MatchSummary, format: 'json' | 'ndjson'): AsyncGenerator<string, void> {
    const lastSeq = isOver(match) ? undefined : await this.endOfFinishedHands(match);
    const empty = replayOf(match, []);
    yield format === 'json' ? JSON.stringify(empty).slice(0, -JSON_END.length) : toNdjson(empty);
    let comma = '';
    for await (const page of this.events.pages(match.id, 0, lastSeq)) {
      const lines = page.map((event) => JSON.stringify(isOver(match) ? event : withoutSeed(event)));
      yield format === 'json' ? comma + lines.join() : `${lines.join('\n')}\n`;
      comma = ',';
    }
    if (format === 'json') yield JSON_END;
  }

  async keep(match: MatchSummary, log: readonly MatchEvent[]): Promise<void> {
    const packed = await promisify(gzip)(JSON.stringify(replayOf(match, log)));
    await this.rows.upsert({ matchId: match.id, version: STORED_REPLAY_VERSION, gzip: packed }, ['matchId']);
  }

  /** Until it is kept again, it is made from the log. */
  async forget(matchId: string): Promise<void> {
    await this.rows.delete({ matchId });
  }

  private async endOfFinishedHands({ id, handsPlayed }: MatchSummary): Promise<number> {
    return handsPlayed === 0 ? 0 : this.events.endOfHand(id, handsPlayed);
  }

  private async *slices(matchId: string, size: number): AsyncGenerator<Buffer, void> {
    for (let from = 0; from < size; from += SLICE_BYTES) {
      const slice = await this.slice(matchId, from, SLICE_BYTES);
      if (slice?.size !== size) throw new Error('The replay was replaced while it was read');
      yield slice.bytes;
    }
  }

  private async slice(
    matchId: string,
    from: number,
    length: number,
  ): Promise<{ bytes: Buffer; size: number } | undefined> {
    const [row] = await this.source.query<{ bytes: Buffer; size: number }[]>(
      `SELECT substr(gzip, $3 + 1, $4) AS bytes, octet_length(gzip) AS size
      FROM replays WHERE match_id = $1 AND version = $2`,
      [matchId, STORED_REPLAY_VERSION, from, length],
    );
    return row;
  }
}
