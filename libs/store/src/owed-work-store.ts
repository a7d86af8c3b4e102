import { setTimeout as sleep } from 'node:timers/promises';
import { type OwedWork, WHOLE_MATCH } from '@nertz/protocol';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';

const BATCH = 500;
const POLL_MS = 40;
/** How long a request waits for the work that its answer depends on. */
export const WAIT_FOR_WORK_MS = 2000;
/** Work that has failed this often is set aside, until a rebuild. */
export const MAX_FAILURES = 5;

/** The work that an answer depends on: that of the match if one is named, or else the player's. */
export interface WorkFilter {
  readonly kinds: readonly string[];
  readonly playerId?: string | null;
  readonly matchId?: string;
}

/** The work that the log calls for and no job has finished. A commit adds to it, so losing a queue loses nothing. */
@Injectable()
export class OwedWorkStore {
  constructor(private readonly source: DataSource) {}

  /** Work that should be enqueued again. Each reminder puts the next one further off, up to about a minute. */
  async overdue(): Promise<OwedWork[]> {
    return this.source.query<OwedWork[]>(
      `WITH reminded AS (
        UPDATE owed_work SET reminders = reminders + 1, remind_at = now() + 2 ^ least(reminders + 1, 6) * interval '1 second'
        WHERE (match_id, seq, kind) IN (
          SELECT match_id, seq, kind FROM owed_work WHERE remind_at <= now() AND failures < ${MAX_FAILURES}
          ORDER BY remind_at LIMIT ${BATCH} FOR UPDATE SKIP LOCKED)
        RETURNING kind, match_id AS "matchId", seq
      ) SELECT * FROM reminded`,
    );
  }

  async settle({ matchId, seq, kind }: OwedWork): Promise<void> {
    await this.source.query('DELETE FROM owed_work WHERE match_id = $1 AND seq = $2 AND kind = $3', [
      matchId,
      seq,
      kind,
    ]);
  }

  /** Owes a whole match's rows again, with all of its tries. */
  async oweWhole(kind: string, matchId: string): Promise<void> {
    await this.source.query(
      `INSERT INTO owed_work (match_id, seq, kind) VALUES ($1, ${WHOLE_MATCH}, $2)
      ON CONFLICT (match_id, seq, kind) DO UPDATE SET failures = 0`,
      [matchId, kind],
    );
  }

  /** Counts a failure of the work itself, as opposed to an outage. Returns whether that has set it aside. */
  async fail({ matchId, seq, kind }: OwedWork): Promise<boolean> {
    const [row] = await this.source.query<{ failures: number }[]>(
      `WITH failed AS (
        UPDATE owed_work SET failures = failures + 1 WHERE match_id = $1 AND seq = $2 AND kind = $3 RETURNING failures
      ) TABLE failed`,
      [matchId, seq, kind],
    );
    return row?.failures === MAX_FAILURES;
  }

  /** Call it once a match's rows have been built from its whole log. */
  async forgetSetAside(kind: string, matchId: string): Promise<void> {
    await this.source.query(
      `DELETE FROM owed_work WHERE match_id = $1 AND kind = $2 AND failures >= ${MAX_FAILURES}`,
      [matchId, kind],
    );
  }

  /** Whether more than `most` jobs of these kinds wait for their first try, leaving aside any rebuild. */
  async exceeds(most: number, kinds: readonly string[]): Promise<boolean> {
    const rows = await this.source.query<unknown[]>(
      `SELECT FROM owed_work WHERE kind = ANY ($2) AND failures = 0 AND seq <> ${WHOLE_MATCH} OFFSET $1 LIMIT 1`,
      [most, kinds],
    );
    return rows.length > 0;
  }

  async countSetAside(): Promise<Map<string, number>> {
    const rows = await this.source.query<{ kind: string; count: number }[]>(
      `SELECT kind, count(*)::integer FROM owed_work WHERE failures >= ${MAX_FAILURES} GROUP BY kind`,
    );
    return new Map(rows.map(({ kind, count }) => [kind, count]));
  }

  /** Gives workers a moment, but not for a rebuild or for work that has failed. Returns how much is still to come. */
  async waitFor({ playerId, matchId, kinds }: WorkFilter): Promise<number> {
    const giveUpAt = performance.now() + WAIT_FOR_WORK_MS;
    for (;;) {
      const [{ pending, untried }] = await this.source.query<[{ pending: number; untried: number }]>(
        `SELECT count(*)::integer AS pending, count(*) FILTER (WHERE failures = 0)::integer AS untried
        FROM owed_work WHERE kind = ANY ($3) AND failures < ${MAX_FAILURES} AND seq <> ${WHOLE_MATCH}
        AND coalesce(match_id = $2, (SELECT $1::uuid = ANY (player_ids) FROM matches WHERE id = match_id))`,
        [playerId, matchId, kinds],
      );
      if (untried === 0 || performance.now() >= giveUpAt) return pending;
      await sleep(POLL_MS);
    }
  }
}
