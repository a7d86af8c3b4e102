import type { ServerInfo } from '@nertz/protocol';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';

/** The ids of the players who have an inbox open, at any gateway whose lease holds. */
export const ONLINE_IDS = 'SELECT DISTINCT unnest(online) AS id FROM gateways WHERE expires_at > now()';

export type Headcount = Pick<ServerInfo, 'online' | 'seeking' | 'playing'>;

@Injectable()
export class PresenceStore {
  constructor(private readonly source: DataSource) {}

  /** Replaces a gateway's list of players. */
  async publish(gatewayId: string, playerIds: readonly string[]): Promise<void> {
    await this.source.query('UPDATE gateways SET online = $2 WHERE id = $1 AND online <> $2', [
      gatewayId,
      playerIds,
    ]);
  }

  async markSeen(playerIds: readonly string[], at: number): Promise<void> {
    await this.source.query(
      'INSERT INTO last_seen SELECT id, $2 FROM unnest($1::uuid[]) AS id ORDER BY id ON CONFLICT (player_id) DO UPDATE SET at = $2',
      [playerIds, at],
    );
  }

  /** Those of these players who are online, or have been since then. */
  async seenSince(playerIds: readonly string[], since: number): Promise<Set<string>> {
    const rows = await this.source.query<{ id: string }[]>(
      `SELECT player_id AS id FROM last_seen WHERE player_id = ANY ($1) AND at >= $2
      UNION SELECT id FROM (${ONLINE_IDS}) AS online WHERE id = ANY ($1)`,
      [playerIds, since],
    );
    return new Set(rows.map(({ id }) => id));
  }

  async isOnline(playerId: string): Promise<boolean> {
    const rows = await this.source.query<unknown[]>(
      'SELECT FROM gateways WHERE expires_at > now() AND $1 = ANY (online)',
      [playerId],
    );
    return rows.length > 0;
  }

  async headcount(): Promise<Headcount> {
    const [counts] = await this.source.query<[Headcount]>(
      `SELECT (SELECT count(*)::integer FROM (${ONLINE_IDS}) AS online) AS online,
        (SELECT count(DISTINCT player_id)::integer FROM seekers JOIN gateways ON id = gateway WHERE expires_at > now()) AS seeking,
        (SELECT count(DISTINCT present)::integer FROM matches, unnest(present_ids) AS present
          WHERE wake_at = 0 AND status <> 'lobby') AS playing`,
    );
    return counts;
  }
}
