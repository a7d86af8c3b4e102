import type { DataSource } from 'typeorm';

export interface MatchKey {
  readonly id: string;
  readonly createdAt: number;
}

/** How far a rebuild has come. */
export interface RebuildProgress {
  /** The projections that are being built, with their versions. Each such list has its own progress. */
  readonly versions: string;
  readonly matches: number;
  readonly lastMatch: MatchKey | null;
  /** The number of the last match that was rated again. */
  readonly rated: number;
}

const PAGE = 100;
const LOCKED_UNTIL = "now() + interval '15 seconds'";

/** What a rebuild walks through, how far it has come, and which versions the stored rows are in. */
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

  /** For each projection whose rows are all in one version, that version. */
  async builtVersions(): Promise<Map<string, string>> {
    const rows = await this.source.query<{ name: string; version: string }[]>('TABLE projections');
    return new Map(rows.map(({ name, version }) => [name, version]));
  }

  /** Whether a gateway is running whose commits owe other projections or versions than these. */
  async hasGatewayOtherThan(versions: string): Promise<boolean> {
    const rows = await this.source.query<unknown[]>(
      'SELECT FROM gateways WHERE expires_at > now() AND projections IS DISTINCT FROM $1',
      [versions],
    );
    return rows.length > 0;
  }

  async forgetVersions(names: readonly string[]): Promise<void> {
    await this.source.query('DELETE FROM projections WHERE name = ANY ($1)', [names]);
  }

  async progress(versions: string): Promise<RebuildProgress | null> {
    const [row] = await this.source.query<{ progress: RebuildProgress }[]>(
      'SELECT progress FROM rebuild_progress WHERE versions = $1',
      [versions],
    );
    return row?.progress ?? null;
  }

  /** False if another process has saved this rebuild's progress lately. Two at once would only waste work. */
  async lock(start: RebuildProgress): Promise<boolean> {
    const rows = await this.source.query<unknown[]>(
      `INSERT INTO rebuild_progress (versions, progress, locked_until) VALUES ($1, $2, ${LOCKED_UNTIL})
      ON CONFLICT (versions) DO UPDATE SET locked_until = excluded.locked_until
      WHERE rebuild_progress.locked_until < now() RETURNING versions`,
      [start.versions, JSON.stringify(start)],
    );
    return rows.length > 0;
  }

  async save(progress: RebuildProgress): Promise<void> {
    await this.source.query(
      `INSERT INTO rebuild_progress (versions, progress, locked_until) VALUES ($1, $2, ${LOCKED_UNTIL})
      ON CONFLICT (versions) DO UPDATE SET progress = excluded.progress, locked_until = excluded.locked_until`,
      [progress.versions, JSON.stringify(progress)],
    );
  }

  /** Records the versions, and drops the progress. */
  async finish(versions: string, built: readonly { name: string; version: string }[]): Promise<void> {
    await this.source.query(
      `WITH finished AS (DELETE FROM rebuild_progress WHERE versions = $1)
      INSERT INTO projections SELECT * FROM unnest($2::text[], $3::text[])
      ON CONFLICT (name) DO UPDATE SET version = excluded.version`,
      [versions, built.map(({ name }) => name), built.map(({ version }) => version)],
    );
  }
}
