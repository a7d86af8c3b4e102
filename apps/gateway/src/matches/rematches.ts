import { HOST_ORIGIN, isOver, refuse } from '@nertz/domain';
import type { MatchSummary } from '@nertz/protocol';
import { asRematchOf, MatchStore } from '@nertz/store';
import { Injectable } from '@nestjs/common';
import { accepted, found, Refused } from '../http/refused.js';
import { Invitations } from '../inbox/inbox.module.js';
import { PastStates } from '../load/past-states.js';
import { Tables } from '../tables/tables.js';
import { MatchOpener } from './match-opener.js';
import { SeatPlans } from './seat-plans.js';
import { Summaries } from './summaries.js';

/** Opens the same table again. A match has one rematch, unless that is closed before its first deal. */
@Injectable()
export class Rematches {
  constructor(
    private readonly matches: MatchStore,
    private readonly summaries: Summaries,
    private readonly past: PastStates,
    private readonly tables: Tables,
    private readonly opener: MatchOpener,
    private readonly plans: SeatPlans,
    private readonly invitations: Invitations,
  ) {}

  async ask(id: string, by: string): Promise<MatchSummary> {
    const match = await this.summaries.find(id, by);
    const seated =
      isOver(match) &&
      match.seats.some(({ players }) => players.some((player) => player.id === by && !player.reserved));
    if (by !== match.hostId && !seated && !match.results.some(({ playerId }) => playerId === by)) {
      throw new Refused(refuse('not_host', 'Only the host and those who played can ask for a rematch.'));
    }
    if (!isOver(match)) throw new Refused(refuse('wrong_status', 'The match is not over yet.'));
    const next = (await this.standing(match.id)) ?? (await this.open(match, by));
    // If this is refused, asking again gives the same rematch and tells the table then.
    accepted(await this.tables.request(match.id, { type: 'rematch', rematchId: next.id }));
    return next;
  }

  private async standing(matchId: string): Promise<MatchSummary | null> {
    const rematchId = (await this.matches.find(matchId))?.rematchId;
    const rematch = rematchId === undefined ? null : await this.matches.find(rematchId);
    if (rematch === null || !isOver(rematch) || rematch.hand > 0) return rematch;
    await this.matches.dropRematch(matchId, rematch.id);
    return null;
  }

  private async open(match: MatchSummary, by: string): Promise<MatchSummary> {
    const { id, visibility, preset, rules } = match;
    // Without its host, it is the asker's own. The server's title, such as the daily deal's, would be untrue of it.
    const { hostId, title, tags } = (await this.plans.isActive(match.hostId))
      ? match
      : { hostId: by, title: null, tags: [] };
    const seats = await this.plans.again((await this.past.at(id, undefined, by)).view, by);
    const order = { origin: HOST_ORIGIN, hostId, title, tags, visibility, preset, rules, seats };
    const opened = await this.opener.open(order, asRematchOf(id));
    // Another request, perhaps at another gateway, was first.
    if (opened === null) return found(await this.standing(id), 'match');
    await this.invitations.toRematch(opened, match, by);
    return opened;
  }
}
