import type { BotPlace } from '@nertz/protocol';
import { Injectable } from '@nestjs/common';
import { DataSource, type Repository } from 'typeorm';
import { BotTokenEntity } from './entities/bot-token.entity.js';
import { hashToken, mintToken } from './tokens.js';

const PREFIX = 'nzbot_';

export const isBotToken = (token: string): boolean => token.startsWith(PREFIX);

/** Tokens that let a worker's bot play one place of one match, and nothing else. */
@Injectable()
export class BotTokenStore {
  private readonly rows: Repository<BotTokenEntity>;

  constructor(source: DataSource) {
    this.rows = source.getRepository(BotTokenEntity);
  }

  /** A token for the place, which replaces the last one. */
  async mint({ matchId, playerId }: BotPlace): Promise<string> {
    const { token, tokenHash } = mintToken(PREFIX);
    // A crash that loses the token loses its bot too, so this does not wait for the disk.
    await this.rows.query(
      `INSERT INTO bot_tokens (match_id, player_id, token_hash) VALUES ($1, $2, $3)
      ON CONFLICT (match_id, player_id) DO UPDATE SET token_hash = excluded.token_hash
      RETURNING set_config('synchronous_commit', 'off', true)`,
      [matchId, playerId, tokenHash],
    );
    return token;
  }

  async findByToken(token: string): Promise<BotPlace | null> {
    const [place = null] = await this.rows.query<BotPlace[]>(
      'SELECT match_id AS "matchId", player_id AS "playerId" FROM bot_tokens WHERE token_hash = $1',
      [hashToken(token)],
    );
    return place;
  }

  async revokeAll(matchId: string): Promise<void> {
    await this.rows.delete({ matchId });
  }
}
