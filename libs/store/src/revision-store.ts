import { EVENTS_WITH_TEXT, type MatchEvent, withoutPlayer } from '@nertz/domain';
import { amended, type Amendment, type LogSummary } from '@nertz/protocol';
import type { DataSource, EntityManager } from 'typeorm';
import { IS_OUTLINE } from './log-layout.js';
import { searchKey } from './search-key.js';

interface LockedMatch {
  readonly seq: number;
  readonly summary: LogSummary;
  readonly amendments: Amendment[];
}

/** Holds off the match's commits, and every other change to its row, until the transaction ends. */
export async function lockMatch(manager: EntityManager, matchId: string): Promise<LockedMatch | undefined> {
  const [head] = await manager.query<{ seq: number }[]>(
    'SELECT seq FROM match_heads WHERE match_id = $1 FOR UPDATE',
    [matchId],
  );
  const [row] = await manager.query<Omit<LockedMatch, 'seq'>[]>(
    'SELECT summary, amendments FROM matches WHERE id = $1',
    [matchId],
  );
  return head && row && { ...head, ...row };
}

async function revise(manager: EntityManager, summary: LogSummary): Promise<void> {
  const { id, tags, visibility, rated, amendments = [] } = summary;
  await manager.query(
    `UPDATE matches SET summary = $2, tags = $3, visibility = $4, rated = $5, amendments = $6, revision = revision + 1
    WHERE id = $1`,
    [id, JSON.stringify(summary), tags.map(searchKey), visibility, rated, amendments],
  );
}

/** The only changes to a match's past. Each raises its revision; the caller sees to what was derived from it. */
export class RevisionStore {
  constructor(private readonly source: DataSource) {}

  /**
   * Amends a match that is over.
   * @param owed The projections that must now be built again. They are owed as they were at the match's end.
   */
  amend(matchId: string, amendment: Amendment, owed: readonly string[]): Promise<void> {
    return this.source.transaction(async (manager) => {
      const match = await lockMatch(manager, matchId);
      if (match === undefined) return;
      // A summary from before there were results has none until it is rebuilt.
      const { results } = match.summary;
      const all = [...new Set([...match.amendments, amendment])];
      const summary = amended({ ...match.summary, results: results ?? [] }, all);
      await revise(manager, { ...summary, results: results && summary.results });
      await manager.query(
        `INSERT INTO owed_work (match_id, seq, kind) SELECT $1, $2, unnest($3::text[])
        ON CONFLICT (match_id, seq, kind) DO UPDATE SET failures = 0`,
        [matchId, match.seq, owed],
      );
    });
  }

  /** Rewrites a match's log and summary without a player's names, titles and tags. */
  erase(matchId: string, playerId: string): Promise<void> {
    return this.source.transaction(async (manager) => {
      const match = await lockMatch(manager, matchId);
      if (match === undefined) return;
      const { hostId } = match.summary;
      // In this order, a row that is moving to the archive is found in one table or the other.
      for (const table of ['events', 'archived_events']) {
        const rows = await manager.query<{ body: MatchEvent }[]>(
          `SELECT body FROM ${table} WHERE match_id = $1 AND type = ANY ($2) AND ${IS_OUTLINE} FOR UPDATE`,
          [matchId, EVENTS_WITH_TEXT],
        );
        if (rows.length === 0) continue;
        await manager.query(
          `UPDATE ${table} SET body = erased FROM json_array_elements($2) AS erased
          WHERE match_id = $1 AND seq = (erased ->> 'seq')::integer AND body::text <> erased::text`,
          [matchId, JSON.stringify(rows.map(({ body }) => withoutPlayer(body, playerId, hostId)))],
        );
      }
      await revise(manager, withoutPlayer(match.summary, playerId, hostId));
    });
  }
}
