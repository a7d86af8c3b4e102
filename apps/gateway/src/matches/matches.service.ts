import { type Account, HOST_ORIGIN, type HostControl, isOver, placeOf, refuse } from '@nertz/domain';
import { isId, type MatchSummary, type newMatchSchema, type SeatTaken } from '@nertz/protocol';
import { MatchStore } from '@nertz/store';
import { Injectable } from '@nestjs/common';
import type { z } from 'zod';
import { accepted, found, Refused } from '../http/refused.js';
import { PastStates } from '../load/past-states.js';
import { Tables } from '../tables/tables.js';
import { EarlierDeals } from './earlier-deals.js';
import { MatchOpener } from './match-opener.js';
import { SeatPlans, seatsAgain } from './seat-plans.js';
import { Summaries } from './summaries.js';

export type ParsedMatch = z.output<typeof newMatchSchema>;

/** The matches that players host. */
@Injectable()
export class MatchesService {
  constructor(
    private readonly matches: MatchStore,
    private readonly summaries: Summaries,
    private readonly past: PastStates,
    private readonly tables: Tables,
    private readonly opener: MatchOpener,
    private readonly plans: SeatPlans,
    private readonly deals: EarlierDeals,
  ) {}

  async create({ deal, ...request }: ParsedMatch, host: Account): Promise<MatchSummary> {
    const seats = await this.plans.all(request.seats, host);
    const order = { ...request, origin: HOST_ORIGIN, hostId: host.id, seats };
    return this.opener.open({ ...order, ...(deal && (await this.deals.settingsFor(deal, order, host.id))) });
  }

  async idOf(idOrCode: string): Promise<string> {
    if (isId(idOrCode)) return idOrCode;
    return found(await this.matches.findByCode(idOrCode), 'match or invite code').id;
  }

  async sit(idOrCode: string, account: Account, seat: number | undefined): Promise<SeatTaken> {
    const id = await this.idOf(idOrCode);
    const view = accepted(await this.tables.request(id, { type: 'sit', account, seat }));
    const place = placeOf(view, account.id);
    if (place === null) throw new Refused(refuse('place_taken', 'The host gave the place to someone else.'));
    return { matchId: view.matchId, seat: place.seat };
  }

  async control(id: string, by: string, control: HostControl, ifSeq?: number): Promise<MatchSummary> {
    accepted(await this.tables.request(id, { type: 'host', by, control, ifSeq }));
    return this.summaries.find(id, by);
  }

  async rematch(id: string, by: string): Promise<MatchSummary> {
    const match = await this.summaries.find(id, by);
    const seated =
      isOver(match) &&
      match.seats.some(({ players }) => players.some((player) => player.id === by && !player.reserved));
    if (by !== match.hostId && !seated && !match.results.some(({ playerId }) => playerId === by)) {
      throw new Refused(refuse('not_host', 'Only the host and those who played can ask for a rematch.'));
    }
    if (!isOver(match)) throw new Refused(refuse('wrong_status', 'The match is not over yet.'));
    const { hostId, title, tags, visibility, preset, rules } = match;
    const seats = seatsAgain((await this.past.at(match.id, undefined, by)).view, by);
    const order = { origin: HOST_ORIGIN, hostId, title, tags, visibility, preset, rules, seats };
    const next = await this.opener.open({ ...order, rematchOf: match.id });
    // If this is refused, asking again gives the same rematch and tells the table then.
    accepted(await this.tables.request(match.id, { type: 'rematch', rematchId: next.id }));
    return next;
  }
}
