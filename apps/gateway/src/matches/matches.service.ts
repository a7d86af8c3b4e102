import { type Account, HOST_ORIGIN, type HostControl, isRefusal, placeOf, refuse } from '@nertz/domain';
import { isId, type MatchSummary, type newMatchSchema, type SeatTaken } from '@nertz/protocol';
import { MatchStore } from '@nertz/store';
import { Injectable } from '@nestjs/common';
import type { z } from 'zod';
import { accepted, found, Refused } from '../http/refused.js';
import { Invitations } from '../inbox/inbox.module.js';
import { Tables } from '../tables/tables.js';
import { EarlierDeals } from './earlier-deals.js';
import { Listing } from './listing.js';
import { MatchOpener } from './match-opener.js';
import { SeatPlans } from './seat-plans.js';
import { Summaries } from './summaries.js';

export type ParsedMatch = z.output<typeof newMatchSchema>;

/** The one edit that a host may still make when the match is over. */
const onlyUnlists = (control: HostControl): boolean =>
  control.type === 'edit' && JSON.stringify(control.changes) === JSON.stringify({ visibility: 'unlisted' });

/** The matches that players host. */
@Injectable()
export class MatchesService {
  constructor(
    private readonly matches: MatchStore,
    private readonly summaries: Summaries,
    private readonly tables: Tables,
    private readonly opener: MatchOpener,
    private readonly plans: SeatPlans,
    private readonly deals: EarlierDeals,
    private readonly listing: Listing,
    private readonly invitations: Invitations,
  ) {}

  async create({ deal, ...request }: ParsedMatch, host: Account): Promise<MatchSummary> {
    const seats = await this.plans.all(request.seats, host);
    const order = { ...request, origin: HOST_ORIGIN, hostId: host.id, seats };
    const match = await this.opener.open({
      ...order,
      ...(deal && (await this.deals.settingsFor(deal, order, host.id))),
    });
    await this.invitations.fromHost(match);
    return match;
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
    if (control.type === 'edit') await this.listing.requireAllowed(id, control.changes.visibility);
    const answer = await this.tables.request(id, { type: 'host', by, control, ifSeq });
    if (isRefusal(answer) && answer.code === 'wrong_status' && onlyUnlists(control))
      return this.unlistFinished(id, by);
    accepted(answer);
    const match = await this.summaries.find(id, by);
    const seated =
      control.type === 'edit'
        ? (control.changes.seats ?? [])
        : control.type === 'setSeat'
          ? [control.plan]
          : [];
    if (seated.some((seat) => seat?.places.some(({ kind }) => kind === 'player')))
      await this.invitations.fromHost(match);
    return match;
  }

  private async unlistFinished(id: string, by: string): Promise<MatchSummary> {
    const match = await this.summaries.find(id, by);
    if (match.visibility === 'unlisted') return match;
    await this.listing.unlistFinished(match.id);
    return this.summaries.find(id, by);
  }
}
