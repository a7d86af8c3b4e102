import type { MatchSummary } from '@nertz/protocol';
import { InboxStore } from '@nertz/store';
import { Injectable } from '@nestjs/common';
import { accepted } from '../http/refused.js';
import { Tables } from '../tables/tables.js';

const expectedAt = ({ seats, hostId }: MatchSummary): string[] =>
  seats
    .flatMap(({ players }) => players)
    .flatMap(({ id, reserved }) => (id !== null && (reserved || id === hostId) ? [id] : []));

/** Tells players of the places that are reserved for them. A place stays reserved even if its invitation is held back. */
@Injectable()
export class Invitations {
  constructor(
    private readonly inbox: InboxStore,
    private readonly tables: Tables,
  ) {}

  fromHost(match: MatchSummary): Promise<void> {
    return this.send(match.id, expectedAt(match), 'invited', match.hostId);
  }

  /** To those who never came to the match before, its rematch is an invitation like any other. */
  async toRematch(rematch: MatchSummary, before: MatchSummary, askerId: string): Promise<void> {
    const came = (id: string): boolean =>
      id === before.hostId ||
      before.results.some(({ playerId, outcome }) => playerId === id && outcome !== 'no_show');
    const expected = expectedAt(rematch);
    await this.send(rematch.id, expected.filter(came), 'rematch', askerId);
    await this.send(
      rematch.id,
      expected.filter((id) => !came(id)),
      'invited',
      askerId,
    );
  }

  async decline(matchId: string, playerId: string): Promise<void> {
    accepted(await this.tables.request(matchId, { type: 'decline', playerId }));
  }

  private async send(
    id: string,
    playerIds: readonly string[],
    reason: 'invited' | 'rematch',
    fromId: string,
  ): Promise<void> {
    const invited = playerIds.filter((playerId) => playerId !== fromId);
    if (invited.length > 0) await this.inbox.invite(id, invited, reason, fromId, Date.now());
  }
}
