import type { KeptHand, ReportOrder } from '@nertz/protocol';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';

export const RETRY_FAILED_REPORT_S = 60;

/** The reports on single hands. The log can always make one again. */
@Injectable()
export class ReportStore {
  constructor(private readonly source: DataSource) {}

  /** The hands of a match that need no job now: true if built, false if building failed a short while ago. */
  async outcomes(matchId: string, version: string): Promise<Map<number, boolean>> {
    const rows = await this.source.query<{ hand: number; built: boolean }[]>(
      `SELECT hand, kept IS NOT NULL AS built FROM hand_reports
      WHERE match_id = $1 AND version = $2
        AND (kept IS NOT NULL OR built_at > now() - interval '${RETRY_FAILED_REPORT_S} seconds')`,
      [matchId, version],
    );
    return new Map(rows.map(({ hand, built }) => [hand, built]));
  }

  async read(matchId: string, version: string, hands: readonly number[]): Promise<KeptHand[]> {
    const rows = await this.source.query<{ kept: KeptHand }[]>(
      `SELECT kept FROM hand_reports
      WHERE match_id = $1 AND version = $2 AND hand = ANY ($3) AND kept IS NOT NULL ORDER BY hand`,
      [matchId, version, hands],
    );
    return rows.map(({ kept }) => kept);
  }

  /** Null records a failure, which never replaces a report of the same version. */
  async keep({ matchId, hand }: ReportOrder, version: string, kept: KeptHand | null): Promise<void> {
    await this.source.query(
      `INSERT INTO hand_reports (match_id, hand, version, kept) VALUES ($1, $2, $3, $4)
      ON CONFLICT (match_id, hand) DO UPDATE SET version = excluded.version, kept = excluded.kept, built_at = now()
      WHERE hand_reports.kept IS NULL OR hand_reports.version <> excluded.version`,
      [matchId, hand, version, kept && JSON.stringify(kept)],
    );
  }

  async forget(matchId: string): Promise<void> {
    await this.source.query('DELETE FROM hand_reports WHERE match_id = $1', [matchId]);
  }
}
