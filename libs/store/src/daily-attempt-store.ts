import { randomBytes } from 'node:crypto';
import { DAILY_HANDS } from '@nertz/domain';
import { isId } from '@nertz/protocol';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { Claim } from './match-store.js';

/** Each day's seed, and each player's one match with it. */
@Injectable()
export class DailyAttemptStore {
  constructor(private readonly source: DataSource) {}

  /** The first to ask draws it, for every gateway. */
  async seedOf(date: string): Promise<string> {
    await this.source.query('INSERT INTO daily_deals VALUES ($1, $2) ON CONFLICT DO NOTHING', [
      date,
      randomBytes(32).toString('hex'),
    ]);
    const [{ seed }] = await this.source.query<[{ seed: string }]>(
      'SELECT seed FROM daily_deals WHERE day = $1',
      [date],
    );
    return seed;
  }

  /** Makes a match the player's attempt, unless they have one. */
  attempting(playerId: string, date: string): Claim {
    return async (manager, matchId) => {
      const added = await manager.query<unknown[]>(
        'INSERT INTO daily_attempts VALUES ($1, $2, $3) ON CONFLICT DO NOTHING RETURNING match_id',
        [playerId, date, matchId],
      );
      return added.length > 0;
    };
  }

  async matchIdOf(playerId: string, date: string): Promise<string | null> {
    const [row] = await this.source.query<{ id: string }[]>(
      'SELECT match_id AS id FROM daily_attempts WHERE player_id = $1 AND day = $2',
      [playerId, date],
    );
    return row?.id ?? null;
  }

  /** It reads the match's own row, so it is true from the commit that scores the last hand. */
  async hasPlayedAll(playerId: string, date: string): Promise<boolean> {
    if (!isId(playerId)) return false;
    const rows = await this.source.query<unknown[]>(
      `SELECT FROM daily_attempts JOIN matches ON id = match_id
      WHERE player_id = $1 AND day = $2 AND (summary ->> 'handsPlayed')::integer = ${DAILY_HANDS}`,
      [playerId, date],
    );
    return rows.length > 0;
  }
}
