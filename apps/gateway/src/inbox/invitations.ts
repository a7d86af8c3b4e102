import type { MatchSummary } from '@nertz/protocol';
import { InboxStore } from '@nertz/store';
import { Injectable } from '@nestjs/common';
import { accepted } from '../http/refused.js';
import { Tables } from '../tables/tables.js';

/** Tells players of the places that are reserved for them. A place stays reserved even if its invitation is held back. */
@Injectable()
export class Invitations {
  constructor(
    private readonly inbox: InboxStore,
    private readonly tables: Tables,
  ) {}

  fromHost(match: MatchSummary): Promise<void> {
    return this.send(match, 'invited', match.hostId);
  }

  toRematch(match: MatchSummary, askerId: string): Promise<void> {
    return this.send(match, 'rematch', askerId);
  }

  async decline(matchId: string, playerId: string): Promise<void> {
    accepted(await this.tables.request(matchId, { type: 'decline', playerId }));
  }

  private async send(
    { id, seats, hostId }: MatchSummary,
    reason: 'invited' | 'rematch',
    fromId: string,
  ): Promise<void> {
    const expected = seats
      .flatMap(({ players }) => players)
      .filter((player) => player.reserved || player.id === hostId);
    const invited = expected.flatMap((player) => (player.id === fromId ? [] : (player.id ?? [])));
    if (invited.length > 0) await this.inbox.invite(id, invited, reason, fromId, Date.now());
  }
}
