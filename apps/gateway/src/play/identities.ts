import { type Refusal, refuse } from '@nertz/domain';
import { BotTokenStore, isBotToken, PlayerStore } from '@nertz/store';
import type { Identity } from '@nertz/table';
import { Injectable } from '@nestjs/common';
import { GatewayOptions } from '../gateway-options.js';
import { UNKNOWN_TOKEN } from '../players/sign-in.js';

/** Says whom a socket's token stands for. */
@Injectable()
export class Identities {
  constructor(
    private readonly players: PlayerStore,
    private readonly botTokens: BotTokenStore,
    private readonly options: GatewayOptions,
  ) {}

  async of(token: unknown): Promise<Identity | Refusal> {
    if (typeof token !== 'string') return refuse('unauthorized', 'The token must be a string.');
    try {
      if (isBotToken(token)) {
        const place = await this.botTokens.findByToken(token);
        return place === null ? UNKNOWN_TOKEN : { kind: 'bot', ...place };
      }
      const player = await this.players.findByToken(token);
      return player === null ? UNKNOWN_TOKEN : { kind: 'account', playerId: player.id, name: player.name };
    } catch (error) {
      this.options.logger.error({ err: error }, 'Checking a token failed');
      return refuse('unavailable', 'The database is out of reach. Try again shortly.');
    }
  }
}
