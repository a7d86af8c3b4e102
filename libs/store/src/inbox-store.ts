import type { InboxItem } from '@nertz/protocol';
import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { lockPlayers } from './player-store.js';

/** How long an invitation waits, and how long one that was not taken counts against the next. */
export const INVITATION_MS = 3_600_000;
/** The invitations that a player may leave untaken in that time before more are held back. */
export const UNTAKEN_INVITATIONS = { fromOne: 3, fromAll: 20 } as const;

type Row = InboxItem & { readonly playerId: string; readonly waits: boolean };

const WAITS = `inbox.player_id = ANY (match.awaited_ids) AND match.wake_at IS NOT NULL
  AND (inbox.from_id IS NULL OR inbox.since > $2::bigint - ${INVITATION_MS})`;

/** Puts matches that the server has opened in their players' inboxes, in the transaction that writes them. */
export async function announceTables(
  manager: EntityManager,
  reason: 'tournament',
  tables: readonly { readonly matchId: string; readonly playerIds: readonly string[] }[],
): Promise<void> {
  const places = tables.flatMap(({ matchId, playerIds }) => playerIds.map((playerId) => [playerId, matchId]));
  await manager.query(
    'INSERT INTO inbox (player_id, match_id, reason, since) SELECT *, $3::text, $4::bigint FROM unnest($1::uuid[], $2::uuid[])',
    [places.map(([playerId]) => playerId), places.map(([, matchId]) => matchId), reason, Date.now()],
  );
}

/**
 * What has been sent to each player. Whether an item still waits follows from its match's row, which the commit
 * writes, so joining, declining and ending need no step of their own.
 */
@Injectable()
export class InboxStore {
  constructor(private readonly source: DataSource) {}

  /** The items of those of these players who have any. */
  async itemsOf(playerIds: readonly string[], now: number): Promise<Map<string, InboxItem[]>> {
    const rows = await this.source.query<Row[]>(
      `SELECT inbox.player_id AS "playerId", match_id AS "matchId", reason, ${WAITS} AS waits,
        (SELECT json_build_object('id', id, 'name', name, 'kind', kind) FROM players WHERE id = from_id) AS "from"
      FROM inbox JOIN matches AS match ON match.id = match_id
      WHERE waiting AND inbox.player_id = ANY ($1) ORDER BY since, match_id`,
      [playerIds, now],
    );
    const items = new Map<string, InboxItem[]>();
    for (const { playerId, matchId, reason, from, waits } of rows) {
      if (waits)
        items.set(playerId, [...(items.get(playerId) ?? []), { matchId, reason, ...(from && { from }) }]);
    }
    const settled = rows.flatMap(({ playerId, waits }) => (waits ? [] : [playerId]));
    if (settled.length > 0) await this.settle(settled, now);
    return items;
  }

  /**
   * Sends an invitation to each of these players who has none to this match, and has not left too many untaken.
   * A bot declines whenever it is busy, so only those that it has not answered count.
   */
  async invite(
    matchId: string,
    playerIds: readonly string[],
    reason: 'invited' | 'rematch',
    fromId: string,
    now: number,
  ): Promise<void> {
    await this.source.transaction(async (manager) => {
      // Invitations that are sent together must not outrun the count.
      await lockPlayers(manager, playerIds);
      await manager.query(
        `INSERT INTO inbox (player_id, match_id, reason, from_id, since)
        SELECT invited, $3, $4, $5, $2 FROM unnest($1::uuid[]) AS invited, LATERAL (
          SELECT count(*) FILTER (WHERE from_id = $5) AS from_one, count(*) AS from_all
          FROM inbox JOIN matches AS match ON match.id = match_id
          WHERE player_id = invited AND from_id IS NOT NULL AND since > $2::bigint - ${INVITATION_MS}
            AND CASE (SELECT kind FROM players WHERE id = invited) WHEN 'bot' THEN ${WAITS}
              ELSE invited = ANY (match.awaited_ids) OR invited <> ALL (match.player_ids) END
        ) AS untaken
        WHERE from_one < ${UNTAKEN_INVITATIONS.fromOne} AND (from_all < ${UNTAKEN_INVITATIONS.fromAll} OR $4 = 'rematch')
        ON CONFLICT DO NOTHING`,
        [playerIds, now, matchId, reason, fromId],
      );
    });
  }

  /** Forgets what neither waits nor counts any longer. */
  async prune(now: number): Promise<void> {
    await this.source.query(
      `DELETE FROM inbox USING matches AS match WHERE match.id = match_id AND since < $1::bigint AND NOT (${WAITS})`,
      [now - INVITATION_MS, now],
    );
  }

  /** Spares later reads the rows that have stopped waiting. */
  private async settle(playerIds: readonly string[], now: number): Promise<void> {
    await this.source.query(
      `UPDATE inbox SET waiting = false FROM matches AS match
      WHERE match.id = match_id AND waiting AND inbox.player_id = ANY ($1) AND NOT (${WAITS})`,
      [playerIds, now],
    );
  }
}
