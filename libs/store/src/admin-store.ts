import { isId } from '@nertz/protocol';
import type { DataSource, EntityManager } from 'typeorm';
import type { Account } from './player-store.js';
import { searchKey } from './search-key.js';

export interface PlayerRecord extends Account {
  readonly matches: number;
  /** It is kept while the player is banned. Null before the first rated match. */
  readonly rating: number | null;
  readonly msPerAction: number | null;
  /** A rated match was played faster than hands can. */
  readonly tooFast: boolean;
}

export interface AdminAction {
  readonly at: number;
  readonly action: string;
  /** The id of a player or a match. */
  readonly subject: string;
}

/** What an operator looks up, and the record of what they did. */
export class AdminStore {
  constructor(private readonly source: DataSource | EntityManager) {}

  /** Newest first. This reads every name, which suits an operator's command and would not suit a route. */
  async idsOfNamesWith(text: string): Promise<string[]> {
    const rows = await this.source.query<{ id: string; name: string }[]>(
      "SELECT id, name FROM players WHERE standing <> 'erased' ORDER BY created_at DESC",
    );
    const key = searchKey(text);
    return rows.filter(({ id, name }) => id === key || searchKey(name).includes(key)).map(({ id }) => id);
  }

  recordsOf(playerIds: readonly string[]): Promise<PlayerRecord[]> {
    return this.source.query<PlayerRecord[]>(
      `SELECT id, name, kind, standing, created_at::float8 AS "createdAt", played.*, rating, too_fast IS TRUE AS "tooFast"
      FROM players
      CROSS JOIN LATERAL (
        SELECT count(*)::integer AS matches, sum(play_ms) / nullif(sum(actions), 0) AS "msPerAction"
        FROM player_matches WHERE player_id = id) AS played
      LEFT JOIN LATERAL (
        SELECT rating, too_fast FROM rating_history WHERE player_id = id ORDER BY number DESC LIMIT 1) AS latest ON true
      WHERE id = ANY ($1) ORDER BY created_at DESC`,
      [playerIds],
    );
  }

  async isServerRunning(): Promise<boolean> {
    return (await this.source.query<unknown[]>('SELECT FROM gateways WHERE expires_at > now()')).length > 0;
  }

  async record(action: string, subject: string): Promise<void> {
    await this.source.query('INSERT INTO admin_log VALUES ($1, $2, $3)', [Date.now(), action, subject]);
  }

  /** Whether the operator has unlisted this match or tournament, which then stays so. */
  async hasUnlisted(id: string): Promise<boolean> {
    const rows = isId(id)
      ? await this.source.query<unknown[]>("SELECT FROM admin_log WHERE subject = $1 AND action = 'unlist'", [
          id,
        ])
      : [];
    return rows.length > 0;
  }

  /** Oldest first. */
  actions(): Promise<AdminAction[]> {
    return this.source.query<AdminAction[]>('SELECT at::float8, action, subject FROM admin_log ORDER BY at');
  }
}
