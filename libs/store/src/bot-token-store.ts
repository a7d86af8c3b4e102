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
    await this.rows.upsert({ matchId, playerId, tokenHash }, ['matchId', 'playerId']);
    return token;
  }

  async findByToken(token: string): Promise<BotPlace | null> {
    const row = await this.rows.findOneBy({ tokenHash: hashToken(token) });
    return row === null ? null : { matchId: row.matchId, playerId: row.playerId };
  }

  async revokeAll(matchId: string): Promise<void> {
    await this.rows.delete({ matchId });
  }
}
