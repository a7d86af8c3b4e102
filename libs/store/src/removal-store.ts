import type { DataSource } from 'typeorm';

const EVENTS_AT_ONCE = 250;
/** A derived row may be a whole report. */
const ROWS_AT_ONCE = 50;

/** Its first condition is word for word the condition of the index `matches_bots_alone`. */
const NEXT_BOT_MATCH = `
  SELECT id FROM matches JOIN match_heads ON match_id = id
  WHERE wake_at IS NULL AND player_ids = '{}'
    AND created_at < $1 AND (summary ->> 'endedAt')::bigint < $1
    AND NOT EXISTS (SELECT FROM owed_work WHERE owed_work.match_id = matches.id)
    AND NOT EXISTS (SELECT FROM gateways WHERE gateways.id = owner AND expires_at > now())
    AND NOT EXISTS (SELECT FROM rebuild_progress WHERE locked_until > now())
  ORDER BY created_at LIMIT 1 FOR UPDATE SKIP LOCKED`;

/** A table with a `match_id`. Its name is quoted for SQL. */
export interface MatchTable {
  readonly name: string;
  /** It has a foreign key to `matches`, so its rows must go with the match's own. */
  readonly bound: boolean;
}

/** Removes matches for good: first from sight, all at once, and then row by row in short statements. */
export class RemovalStore {
  constructor(private readonly source: DataSource) {}

  /** Those of the named tables that hold rows by match, and the store's own apart from `events`. */
  matchTables(derived: readonly string[]): Promise<MatchTable[]> {
    return this.source.query<MatchTable[]>(
      `SELECT attrelid::regclass::text AS name,
        EXISTS (SELECT FROM pg_constraint WHERE conrelid = attrelid AND confrelid = 'matches'::regclass) AS bound
      FROM pg_attribute WHERE attrelid = ANY ($1::text[]::regclass[]) AND attname = 'match_id'`,
      [[...derived, 'archived_events', 'archived_moves', 'bot_tokens', 'match_heads', 'owed_work']],
    );
  }

  /**
   * Takes the oldest match of house bots alone that ended before a time out of sight; null if there is none.
   * It passes over one that is in a gateway's memory or owes work, and over all of them during a rebuild.
   */
  removeBotMatch(endedBefore: number, now: number, tables: readonly MatchTable[]): Promise<string | null> {
    return this.source.transaction(async (manager) => {
      const [match] = await manager.query<{ id: string }[]>(NEXT_BOT_MATCH, [endedBefore]);
      if (match === undefined) return null;
      const { id } = match;
      for (const { name, bound } of tables)
        if (bound) await manager.query(`DELETE FROM ${name} WHERE match_id = $1`, [id]);
      await manager.query('UPDATE matches SET rematch_id = NULL WHERE rematch_id = $1', [id]);
      await manager.query('DELETE FROM matches WHERE id = $1', [id]);
      await manager.query('INSERT INTO removed_matches VALUES ($1, $2)', [id, now]);
      return id;
    });
  }

  /** Deletes a few of a removed match's rows at each step, until none is left. */
  async *purge(matchId: string, tables: readonly MatchTable[]): AsyncGenerator<void, void> {
    const firstEvents = `events WHERE match_id = $1
      AND seq < (SELECT min(seq) FROM events WHERE match_id = $1) + ${EVENTS_AT_ONCE}`;
    const someRows = ({ name }: MatchTable): string =>
      `${name} WHERE ctid = ANY (ARRAY(SELECT ctid FROM ${name} WHERE match_id = $1 LIMIT ${ROWS_AT_ONCE}))`;
    for (const rows of [...tables.filter(({ bound }) => !bound).map(someRows), firstEvents]) {
      while ((await this.source.query<[unknown, number]>(`DELETE FROM ${rows}`, [matchId]))[1] > 0) yield;
    }
  }

  /** The match that was removed first, if that was before a time. */
  async removedBefore(time: number): Promise<string | null> {
    const [row] = await this.source.query<{ match_id: string }[]>(
      'SELECT match_id FROM removed_matches WHERE removed_at < $1 ORDER BY removed_at LIMIT 1',
      [time],
    );
    return row?.match_id ?? null;
  }

  async forget(matchId: string): Promise<void> {
    await this.source.query('DELETE FROM removed_matches WHERE match_id = $1', [matchId]);
  }
}
