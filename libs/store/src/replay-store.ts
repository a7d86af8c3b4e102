import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { isOver, type MatchEvent, PRESETS } from '@nertz/domain';
import { type MatchSummary, replayOf } from '@nertz/protocol';
import { Injectable } from '@nestjs/common';
import { DataSource, type Repository } from 'typeorm';
import { ReplayEntity } from './entities/replay.entity.js';
import { EventReader } from './event-reader.js';

/** Raise it when the same log would give another replay, as with a new field in the summary. */
const REVISION = 3;
/** A new house rule changes every replay too. */
export const STORED_REPLAY_VERSION = 100 * REVISION + Object.keys(PRESETS.standard).length;

const pack = (match: MatchSummary, log: readonly MatchEvent[]): Promise<Buffer> =>
  promisify(gzip)(JSON.stringify(replayOf(match, log)));

/** Replays as gzipped JSON. Those of finished matches are kept; the log can always make one again. */
@Injectable()
export class ReplayStore {
  private readonly rows: Repository<ReplayEntity>;

  constructor(
    source: DataSource,
    private readonly events: EventReader,
  ) {
    this.rows = source.getRepository(ReplayEntity);
  }

  async gzipped(match: MatchSummary): Promise<Buffer> {
    const kept = isOver(match)
      ? await this.rows.findOneBy({ matchId: match.id, version: STORED_REPLAY_VERSION })
      : null;
    return kept?.gzip ?? pack(match, await this.events.read(match.id));
  }

  async keep(match: MatchSummary, log: readonly MatchEvent[]): Promise<void> {
    const row = { matchId: match.id, version: STORED_REPLAY_VERSION, gzip: await pack(match, log) };
    await this.rows.upsert(row, ['matchId']);
  }
}
