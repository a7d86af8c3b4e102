import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { FORMAT_VERSION } from '@nertz/domain';
import type { DataSource } from 'typeorm';
import { BLOCK_EVENTS, blockOf, IS_OUTLINE } from './log-layout.js';

const IN_BLOCK = `match_id = $1 AND seq > $2::int * ${BLOCK_EVENTS} AND seq <= ($2 + 1) * ${BLOCK_EVENTS}`;

/** Of two that run at once, the second deletes nothing, and so adds nothing. */
const MOVE_BLOCK = `
  WITH gone AS (DELETE FROM events WHERE ${IN_BLOCK} RETURNING *),
  outline AS (INSERT INTO archived_events SELECT * FROM gone WHERE ${IS_OUTLINE})
  INSERT INTO archived_moves SELECT $1, $2, ${FORMAT_VERSION}, $3 WHERE EXISTS (SELECT FROM gone WHERE NOT ${IS_OUTLINE})`;

/** Moves finished matches' logs out of `events`, to where they take a fifth of the room. */
export class ArchiveStore {
  constructor(private readonly source: DataSource) {}

  /** Whether a gateway is running whose release has no such projection. */
  async hasGatewayWithout(projection: string): Promise<boolean> {
    const rows = await this.source.query<unknown[]>(
      "SELECT FROM gateways WHERE expires_at > now() AND strpos(coalesce(projections, ''), $1) = 0",
      [projection],
    );
    return rows.length > 0;
  }

  /** A block moves in one statement, so a reader finds each event in exactly one place. The match must be over. */
  async archive(matchId: string, lastSeq: number): Promise<void> {
    for (let block = 0; block <= blockOf(lastSeq); block++) {
      const rows = await this.source.query<{ text: string; outline: boolean }[]>(
        `SELECT body::text AS text, ${IS_OUTLINE} AS outline FROM events WHERE ${IN_BLOCK} ORDER BY seq`,
        [matchId, block],
      );
      if (rows.length === 0) continue;
      const moves = rows.filter(({ outline }) => !outline).map(({ text }) => text);
      await this.source.query(MOVE_BLOCK, [matchId, block, await promisify(gzip)(`[${moves.join()}]`)]);
    }
  }
}
