import type { Player, PlayerWithToken, Profile } from '@nertz/protocol';
import { AccountStore, PlayerStore, PresenceStore } from '@nertz/store';
import { Injectable } from '@nestjs/common';
import { found } from '../http/refused.js';
import { OrderRunner } from '../orders/orders.module.js';
import { RatingsService } from '../ratings/ratings.module.js';
import { Tables } from '../tables/tables.js';

@Injectable()
export class PlayersService {
  constructor(
    private readonly players: PlayerStore,
    private readonly presence: PresenceStore,
    private readonly ratings: RatingsService,
    private readonly tables: Tables,
    private readonly accounts: AccountStore,
    private readonly orders: OrderRunner,
  ) {}

  signUp(name: string, kind: Player['kind']): Promise<PlayerWithToken> {
    return this.players.create(name, kind);
  }

  async profile(player: Player): Promise<Profile> {
    return {
      ...player,
      rating: await this.ratings.ratingOf(player.id),
      online: await this.presence.isOnline(player.id),
    };
  }

  async find(id: string): Promise<Profile> {
    const { standing, ...player } = found(await this.players.findAccount(id), 'player');
    return {
      ...(await this.profile(player)),
      ...(standing === 'erased' && { erased: true }),
      ...(standing === 'banned' && { banned: true }),
    };
  }

  async rename(player: Player, name: string): Promise<Profile> {
    await this.players.rename(player.id, name);
    await this.tables.rename(player.id, name);
    return this.profile({ ...player, name });
  }

  async replaceToken(player: Player, token?: string): Promise<PlayerWithToken> {
    return { ...player, token: await this.players.replaceToken(player.id, token) };
  }

  async erase(player: Player): Promise<void> {
    await this.accounts.erase(player.id, 'erase_self');
    await this.orders.waitFor(player.id);
  }
}
