import type { OwedWork } from '@nertz/protocol';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';

const BATCH = 500;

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
          SELECT match_id, seq, kind FROM owed_work WHERE remind_at <= now()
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
}
