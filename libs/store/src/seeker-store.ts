import type { Account } from '@nertz/domain';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { LEASE_SECONDS } from './event-log.js';
import type { Claim } from './match-store.js';
import { lockPlayers } from './player-store.js';

export interface SeekerRow extends Account {
  readonly socket: string;
  readonly gateway: string;
  /** Null before the first rated match. */
  readonly rating: number | null;
  readonly since: number;
}

/** A gateway renews its lease each second. One that has missed two may be dead, and its seekers gone with it. */
const AT_A_LIVE_GATEWAY = `EXISTS (SELECT FROM gateways
  WHERE gateways.id = gateway AND expires_at > now() + interval '${LEASE_SECONDS - 2.5} seconds')`;
/** A client that lost its connection as it was being seated seeks again, and must not get a second table. */
const JUST_SEATED_MS = 60_000;
const FORGOTTEN_AFTER_MS = 3_600_000;

/** The queue of quick pairing. */
@Injectable()
export class SeekerStore {
  constructor(private readonly source: DataSource) {}

  /** Queues a socket, unless a table has just been opened for its player and still waits. Then it gives that match's id. */
  add(socket: string, gatewayId: string, playerId: string, since: number): Promise<string | null> {
    return this.source.transaction(async (manager) => {
      await lockPlayers(manager, [playerId]);
      const last = (await this.lastSeated([playerId], since, manager)).get(playerId);
      if (last?.waits === true) return last.matchId;
      await manager.query('INSERT INTO seekers VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING', [
        socket,
        gatewayId,
        playerId,
        since,
      ]);
      return null;
    });
  }

  /** Also forgets those whom a gateway left behind long ago as it died. */
  async remove(sockets: readonly string[], now: number): Promise<void> {
    await this.source.query(
      `DELETE FROM seekers WHERE socket = ANY ($1) OR (since < $2 AND NOT ${AT_A_LIVE_GATEWAY})`,
      [sockets, now - FORGOTTEN_AFTER_MS],
    );
  }

  /** Everyone who can be seated, and all of this gateway's own even if its lease is late. */
  waiting(gatewayId: string): Promise<SeekerRow[]> {
    return this.source.query(
      `SELECT socket, gateway, id, name, players.kind, rating, since::float8
      FROM seekers JOIN players ON id = seekers.player_id LEFT JOIN ratings USING (player_id)
      WHERE gateway = $1 OR ${AT_A_LIVE_GATEWAY}`,
      [gatewayId],
    );
  }

  /** The match in which pairing last seated each of these players since shortly before `since`, and whether it still waits for them. */
  async lastSeated(
    playerIds: readonly string[],
    since: number,
    manager = this.source.manager,
  ): Promise<Map<string, { matchId: string; waits: boolean }>> {
    const rows = await manager.query<{ playerId: string; matchId: string; waits: boolean }[]>(
      `SELECT player_id AS "playerId", match_id AS "matchId", player_id = ANY (awaited_ids) AND wake_at IS NOT NULL AS waits
      FROM inbox JOIN matches ON id = match_id WHERE player_id = ANY ($1) AND since > $2 AND reason = 'paired' ORDER BY since`,
      [playerIds, since - JUST_SEATED_MS],
    );
    return new Map(rows.map(({ playerId, ...seated }) => [playerId, seated]));
  }

  /** Takes all of these players out of the queue and puts the match in their inboxes, unless any has gone or been seated. */
  seating(playerIds: readonly string[]): Claim {
    return async (manager, matchId) => {
      await lockPlayers(manager, playerIds);
      const seated = await manager.query<unknown[]>(
        `WITH taken AS (DELETE FROM seekers WHERE player_id = ANY ($1) RETURNING player_id, gateway),
        told AS (
          INSERT INTO inbox (player_id, match_id, reason, since)
          SELECT DISTINCT player_id, $2::uuid, 'paired', $3::bigint FROM taken WHERE ${AT_A_LIVE_GATEWAY} RETURNING player_id
        ) SELECT FROM told`,
        [playerIds, matchId, Date.now()],
      );
      return seated.length === playerIds.length;
    };
  }
}
