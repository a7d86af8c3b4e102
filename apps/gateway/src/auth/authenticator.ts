import { isRefusal, type Refusal, refuse } from '@nertz/domain';
import { ME, type Player } from '@nertz/protocol';
import { BotTokenStore, isBotToken, PlayerStore } from '@nertz/store';
import type { Identity } from '@nertz/table';
import { Injectable } from '@nestjs/common';
import { found, Refused } from '../http/refused.js';

const UNKNOWN_TOKEN = refuse('unauthorized', 'The token is unknown, or has been replaced.');
const BANNED = refuse('banned', 'The operator of this server has banned your account.');
export const NO_TOKEN = refuse(
  'unauthorized',
  'Send "Authorization: Bearer TOKEN", with the token from POST /v1/players.',
);

/** Says who is calling. */
@Injectable()
export class Authenticator {
  constructor(
    private readonly players: PlayerStore,
    private readonly botTokens: BotTokenStore,
  ) {}

  async byHeader(authorization: string): Promise<Player | Refusal> {
    const token = /^Bearer +(\S+)$/i.exec(authorization)?.[1];
    if (token === undefined) return NO_TOKEN;
    return this.byToken(token);
  }

  /** A socket's token may also be that of a worker's bot. */
  async bySocketToken(token: unknown): Promise<Identity | Refusal> {
    if (typeof token !== 'string') return refuse('unauthorized', 'The token must be a string.');
    if (isBotToken(token)) {
      const place = await this.botTokens.findByToken(token);
      return place === null ? UNKNOWN_TOKEN : { kind: 'bot', ...place };
    }
    const player = await this.byToken(token);
    return isRefusal(player) ? player : { kind: 'account', playerId: player.id, name: player.name };
  }

  async byToken(token: string): Promise<Player | Refusal> {
    const account = await this.players.findByToken(token);
    if (account === null) return UNKNOWN_TOKEN;
    const { standing, ...player } = account;
    return standing === 'banned' ? BANNED : player;
  }

  /** The player that a path names, where `me` stands for the caller. */
  async playerNamed(id: string, caller: Player | null): Promise<Player> {
    if (id.toLowerCase() !== ME) return found(await this.players.find(id), 'player');
    if (caller === null) throw new Refused(NO_TOKEN);
    return caller;
  }
}
