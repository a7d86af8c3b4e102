import type { MatchSummary, NewSkill, Side, Skill } from '@nertz/protocol';
import type { DataSource, EntityManager } from 'typeorm';

/** The arithmetic of ratings, which the store does not know. */
export interface Rater {
  readonly version: number;
  readonly rate: (sides: readonly Side[], known: ReadonlyMap<string, Skill>) => NewSkill[];
}

interface RatedMatch {
  readonly number: number;
  readonly sides: readonly Side[];
}

/** Any number will do, as long as every process uses the same. */
const RATINGS_LOCK = 0x72617465;

/** A rating is provisional until it rests on this many matches. */
const ESTABLISHED_AFTER = 5;

const latestOf = (condition: string): string => `
  FROM unnest($1::uuid[]) AS wanted (id), LATERAL (
    SELECT * FROM rating_history WHERE player_id = wanted.id ${condition} ORDER BY number DESC LIMIT 1) AS latest`;

// The embedded database ignores the lock, but runs one transaction at a time anyway.
const lockRatings = (manager: EntityManager): Promise<unknown> =>
  manager.query('SELECT pg_advisory_xact_lock($1)', [RATINGS_LOCK]);

/** Makes each player's rating the latest of their history. Whoever is banned or erased has none, and so no rank. */
export async function refreshRatings(manager: EntityManager, playerIds: readonly string[]): Promise<void> {
  await lockRatings(manager);
  await manager.query('DELETE FROM ratings WHERE player_id = ANY ($1)', [playerIds]);
  await manager.query(
    `INSERT INTO ratings SELECT player_id, kind, mu, sigma, rating, matches, matches < ${ESTABLISHED_AFTER} OR too_fast IS TRUE
    ${latestOf('')} JOIN players ON players.id = player_id WHERE standing = 'active'`,
    [playerIds],
  );
}

/**
 * Rates matches one at a time, under a lock that all workers share. A match's rows follow from its sides and from
 * the rows with lower numbers, so rating it again is harmless, and rating all again in order is a rebuild.
 */
export class RatingWriter {
  constructor(private readonly source: DataSource) {}

  /** Gives the match the next number unless it has one, and rates it. No sides mean that it is not rated. */
  enter(match: MatchSummary, sides: readonly Side[], rater: Rater): Promise<void> {
    return this.alone(async (manager) => {
      const [entered] = await manager.query<RatedMatch[]>(
        `INSERT INTO rated_matches
        SELECT (SELECT coalesce(max(number), 0) + 1 FROM rated_matches), $1, $2, $3
        WHERE $4 OR EXISTS (SELECT FROM rated_matches WHERE match_id = $1)
        ON CONFLICT (match_id) DO UPDATE SET sides = excluded.sides RETURNING number, sides`,
        [match.id, match.endedAt, JSON.stringify(sides), sides.length > 0],
      );
      if (entered !== undefined) await this.rate(manager, entered, rater);
    });
  }

  /** Rates again, in order, every match that was rated after this one. */
  async rateAllAfter(matchId: string, rater: Rater): Promise<void> {
    const [own] = await this.source.query<{ number: number }[]>(
      'SELECT number FROM rated_matches WHERE match_id = $1',
      [matchId],
    );
    for (let number = own?.number ?? null; number !== null;)
      number = await this.rateAgainAfter(number, rater);
  }

  /** Rates the first match after that number again, and returns its number; null if there is none. */
  rateAgainAfter(number: number, rater: Rater): Promise<number | null> {
    return this.alone(async (manager) => {
      const [next] = await manager.query<RatedMatch[]>(
        'SELECT number, sides FROM rated_matches WHERE number > $1 ORDER BY number LIMIT 1',
        [number],
      );
      if (next !== undefined) await this.rate(manager, next, rater);
      return next?.number ?? null;
    });
  }

  private alone<Result>(work: (manager: EntityManager) => Promise<Result>): Promise<Result> {
    return this.source.transaction(async (manager) => {
      await lockRatings(manager);
      return work(manager);
    });
  }

  private async rate(manager: EntityManager, { number, sides }: RatedMatch, rater: Rater): Promise<void> {
    const ids = sides.flatMap(({ members }) => members.flatMap(({ id, bot }) => (bot === null ? [id] : [])));
    const earlier = await manager.query<
      (Skill & { id: string; matches: number; too_fast: boolean | null })[]
    >(`SELECT id, rating, mu, sigma, matches, too_fast ${latestOf('AND number < $2')}`, [ids, number]);
    const known = new Map(earlier.map((row) => [row.id, row]));
    const rows = rater.rate(sides, known).map(({ playerId, tooFast, ...skill }) => ({
      ...skill,
      player_id: playerId,
      number,
      version: rater.version,
      matches: (known.get(playerId)?.matches ?? 0) + 1,
      too_fast: tooFast || known.get(playerId)?.too_fast === true,
    }));
    const dropped = await manager.query<{ id: string }[]>(
      'WITH dropped AS (DELETE FROM rating_history WHERE number = $1 RETURNING player_id AS id) TABLE dropped',
      [number],
    );
    await manager.query(
      'INSERT INTO rating_history SELECT * FROM json_populate_recordset(NULL::rating_history, $1)',
      [JSON.stringify(rows)],
    );
    await refreshRatings(manager, [...new Set([...ids, ...dropped.map(({ id }) => id)])]);
  }
}
