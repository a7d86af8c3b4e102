import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { FORMAT_VERSION, isOver } from '@nertz/domain';
import { type MatchSummary, replayOf } from '@nertz/protocol';
import { Injectable } from '@nestjs/common';
import { DataSource, type Repository } from 'typeorm';
import { ReplayEntity } from './entities/replay.entity.js';
import { EventReader } from './event-reader.js';

const compress = promisify(gzip);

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
      ? await this.rows.findOneBy({ matchId: match.id, version: FORMAT_VERSION })
      : null;
    return kept?.gzip ?? this.build(match);
  }

  async keep(match: MatchSummary): Promise<void> {
    await this.rows.upsert({ matchId: match.id, version: FORMAT_VERSION, gzip: await this.build(match) }, [
      'matchId',
    ]);
  }

  private async build(match: MatchSummary): Promise<Buffer> {
    return compress(JSON.stringify(replayOf(match, await this.events.read(match.id))));
  }
}
