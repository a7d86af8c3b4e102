import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';

export interface MatchKey {
  readonly id: string;
  readonly createdAt: number;
}

/** How far a rebuild has come. */
export interface RebuildProgress {
  /** The versions of the code that is rebuilding. Other code must start again. */
  readonly versions: string;
  readonly matches: number;
  readonly lastMatch: MatchKey | null;
  /** The number of the last match that was rated again. */
  readonly rated: number;
}

const PAGE = 100;

/** What a rebuild walks through, and its bookmark. */
@Injectable()
export class RebuildStore {
  constructor(private readonly source: DataSource) {}

  async sizes(): Promise<{ matches: number; rated: number }> {
    const [sizes = { matches: 0, rated: 0 }] = await this.source.query<{ matches: number; rated: number }[]>(
      `SELECT (SELECT count(*) FROM matches)::integer AS matches,
        (SELECT coalesce(max(number), 0) FROM rated_matches) AS rated`,
    );
    return sizes;
  }

  /** Oldest first. It ends with the matches that exist now: workers see to those that come later. */
  async *matchesAfter(start: MatchKey | null): AsyncGenerator<MatchKey, void> {
    const [newest] = await this.source.query<{ at: string | null }[]>(
      'SELECT max(created_at) AS at FROM matches',
    );
    let last: MatchKey | null | undefined = start;
    while (last !== undefined) {
      const page: MatchKey[] = await this.source.query<MatchKey[]>(
        `SELECT id, created_at::float8 AS "createdAt" FROM matches
        WHERE created_at <= $1 ${last === null ? '' : 'AND (created_at, id) > ($2, $3)'}
        ORDER BY created_at, id LIMIT ${PAGE}`,
        [newest?.at, ...(last === null ? [] : [last.createdAt, last.id])],
      );
      yield* page;
      last = page[PAGE - 1];
    }
  }

  async progress(): Promise<RebuildProgress | null> {
    const [row] = await this.source.query<{ progress: RebuildProgress }[]>(
      'SELECT progress FROM rebuild_progress',
    );
    return row?.progress ?? null;
  }

  async note(progress: RebuildProgress): Promise<void> {
    await this.source.query(
      `INSERT INTO rebuild_progress (progress) VALUES ($1)
      ON CONFLICT (only_row) DO UPDATE SET progress = excluded.progress`,
      [JSON.stringify(progress)],
    );
  }

  async finish(): Promise<void> {
    await this.source.query('DELETE FROM rebuild_progress');
  }
}
