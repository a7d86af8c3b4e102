import { randomBytes, randomUUID } from 'node:crypto';
import {
  type Account,
  createMatch,
  type HostControl,
  isOver,
  type MatchPlan,
  placeOf,
  refuse,
  type View,
} from '@nertz/domain';
import { isId, type MatchSummary, type SeatTaken } from '@nertz/protocol';
import { MatchStore } from '@nertz/store';
import { Table } from '@nertz/table';
import { Injectable } from '@nestjs/common';
import { OwnedElsewhere } from '../hosting/forward.js';
import { Hosting } from '../hosting/hosting.js';
import { accepted, found, Refused } from '../http/refused.js';
import { LiveMatches } from '../limits/live-matches.js';
import { seatsAgain } from './seat-plans.js';

type MatchOrder = Omit<MatchPlan, 'matchId' | 'seed' | 'seeded'> & { readonly seed?: string };

@Injectable()
export class MatchesService {
  private readonly rematching = new Map<string, Promise<MatchSummary>>();

  constructor(
    private readonly matches: MatchStore,
    private readonly hosting: Hosting,
    private readonly live: LiveMatches,
  ) {}

  async find(id: string): Promise<MatchSummary> {
    return found(await this.matches.find(id), 'match');
  }

  create(order: MatchOrder, rematchOf?: string): Promise<MatchSummary> {
    const seed = order.seed ?? randomBytes(32).toString('hex');
    const plan = { ...order, matchId: randomUUID(), seed, seeded: order.seed !== undefined };
    const { tables, log } = this.hosting;
    return this.live.admit(order.hostId, order.seats, () =>
      tables.create(accepted(createMatch(plan, Date.now())), (append) =>
        this.matches.create(append, log.ownerId, rematchOf),
      ),
    );
  }

  async sit(idOrCode: string, account: Account, seat: number | undefined): Promise<SeatTaken> {
    const id = isId(idOrCode)
      ? idOrCode
      : found(await this.matches.findByCode(idOrCode), 'match or invite code').id;
    const table = await this.table(id);
    const { view } = accepted(await table.request({ type: 'sit', account, seat }));
    const place = placeOf(view, account.id);
    if (place === null) throw new Refused(refuse('place_taken', 'The host gave the place to someone else.'));
    return { matchId: view.matchId, seat: place.seat };
  }

  async control(id: string, by: string, control: HostControl): Promise<MatchSummary> {
    const table = await this.table(id);
    accepted(await table.request({ type: 'host', by, control }));
    return this.find(id);
  }

  /** A match has one rematch; asking again gives the same one. */
  async rematch(id: string, by: string): Promise<MatchSummary> {
    const { view } = (await this.table(id)).state;
    if (by !== view.hostId) throw new Refused(refuse('not_host', 'Only the host can do that.'));
    if (!isOver(view)) throw new Refused(refuse('wrong_status', 'The match is not over yet.'));
    const rematch =
      this.rematching.get(view.matchId) ??
      this.openRematch(view).finally(() => this.rematching.delete(view.matchId));
    this.rematching.set(view.matchId, rematch);
    return rematch;
  }

  private async openRematch(view: View): Promise<MatchSummary> {
    const { matchId, hostId, title, tags, visibility, preset, rules } = view;
    const { rematchId } = await this.find(matchId);
    if (rematchId !== undefined) return this.find(rematchId);
    const next = await this.create(
      { hostId, title, tags, visibility, preset, rules, seats: seatsAgain(view) },
      matchId,
    );
    this.hosting.tables.find(matchId)?.announceRematch(next.id);
    return next;
  }

  private async table(id: string): Promise<Table> {
    const opened = accepted(await this.hosting.open(id));
    if (opened instanceof Table) return opened;
    throw new OwnedElsewhere(opened);
  }
}
