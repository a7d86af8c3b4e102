import {
  isBotMatch,
  type LiveEvent,
  NO_HOST,
  type Notice,
  placeOf,
  type Referee,
  type Sender,
  type View,
} from '@nertz/domain';
import type { JoinRequest, LeftReason, Timing } from '@nertz/protocol';
import type { MatchClock } from './clock.js';
import type { Broadcasts, Client, Identity, TableDependencies } from './dependencies.js';
import { Prober } from './prober.js';
import { TimingNews } from './timing-news.js';
import type { BotQuota } from './bot-quota.js';
import { BotRequests, wantedBots } from './bot-requests.js';

const SPARED_CONNECTIONS = 2;

/** A connection that plays a place. */
export interface Playing extends Sender {
  /** A worker's bot: the house's own, or a stand-in. */
  readonly worker: boolean;
  readonly prober: Prober;
  inFlight: number;
}

interface Member {
  views: boolean;
  accountId: string | null;
  playing: Playing | null;
}

export interface RosterContext {
  readonly matchId: string;
  readonly clock: MatchClock;
  readonly referee: Referee<unknown>;
  readonly dependencies: TableDependencies;
  readonly botQuota: BotQuota;
  readonly notify: (notice: Notice) => void;
  /** A link, and so perhaps the table's delay, has changed. */
  readonly retime: () => void;
}

/** The connections at one table: who plays, who watches, and which bots are missing. */
export class Roster {
  private readonly members = new Map<Client, Member>();
  private readonly botRequests: BotRequests;
  private wanted = new Set<string>();
  /** What gives each called bot back to the quota. */
  private readonly called = new Map<string, () => void>();
  private readonly timingNews = new TimingNews();

  constructor(private readonly context: RosterContext) {
    this.botRequests = new BotRequests((playerId) => this.callBot(playerId));
  }

  get isEmpty(): boolean {
    return this.members.size === 0;
  }

  get lacksBots(): boolean {
    return this.botRequests.anyPending;
  }

  /** Undefined for a stranger, and null for a watcher. */
  playing(client: Client): Playing | null | undefined {
    return this.members.get(client)?.playing;
  }

  /** Known for watchers too: one who has just resigned may send that command again. */
  accountOf(client: Client): string | null {
    return this.members.get(client)?.accountId ?? null;
  }

  wantsBot(playerId: string): boolean {
    return this.wanted.has(playerId);
  }

  /** Adds a connection, or changes how it is here. It plays if `identity` has a place in `view`, unless it asks to watch. */
  admit(client: Client, identity: Identity | null, { views, watch }: JoinRequest, view: View): void {
    const member = this.members.get(client) ?? { views: false, accountId: null, playing: null };
    member.views = views ?? member.views;
    member.accountId = identity?.kind === 'account' ? identity.playerId : null;
    this.members.set(client, member);
    const player = identity === null || watch === true ? undefined : placeOf(view, identity.playerId)?.player;
    if (identity === null || player === undefined || (player.resigned && identity.kind === 'account')) {
      return this.unseat(member, 'left');
    }
    const { playerId } = identity;
    if (identity.kind === 'account' && identity.name !== player.name) {
      this.context.notify({ type: 'rename', playerId, name: identity.name });
    }
    if (member.playing !== null) return;
    const worker = identity.kind === 'bot';
    const standIn = worker && player.bot === null;
    for (const [other, { playing }] of this.members) {
      if (playing?.playerId === playerId && playing.standIn === standIn) this.eject(other, 'displaced');
    }
    const prober = new Prober(client, this.context.clock, this.context.retime);
    member.playing = { playerId, standIn, worker, link: prober.link, prober, inFlight: 0 };
    this.context.referee.attach(member.playing);
    if (worker) this.botRequests.arrived(playerId);
    if (!standIn) this.context.notify({ type: 'arrive', playerId });
  }

  remove(client: Client, reason: 'left' | 'dropped' | null): void {
    const member = this.members.get(client);
    this.members.delete(client);
    if (member !== undefined) this.unseat(member, reason);
  }

  ejectAll(reason: LeftReason): void {
    for (const client of this.members.keys()) this.eject(client, reason);
    this.wantBots(new Set());
  }

  /** Sends away the watchers for whom `isSpared` is false, and all but two connections of any other. They are told to join again. */
  ejectWatchers(isSpared: (accountId: string | null) => boolean): number {
    const seen = new Map<string | null, number>();
    const watchers = [...this.members].filter(([, { playing, accountId }]) => {
      if (playing !== null) return false;
      const earlier = seen.get(accountId) ?? 0;
      seen.set(accountId, earlier + 1);
      return earlier >= SPARED_CONNECTIONS || !isSpared(accountId);
    });
    for (const [client] of watchers) this.eject(client, 'reload');
    return watchers.length;
  }

  /** Brings the connections in line with committed changes to the places. */
  reconcile(view: View, events: readonly LiveEvent[], withBots: boolean): void {
    this.wantBots(withBots ? wantedBots(view) : new Set());
    const resigned = new Set(
      events.flatMap((event) => (event.type === 'PlayerResigned' ? [event.playerId] : [])),
    );
    for (const [client, member] of this.members) {
      if (member.playing === null) continue;
      const { playerId, worker } = member.playing;
      if (!worker && resigned.has(playerId)) this.unseat(member, null);
      else if (worker ? !this.wanted.has(playerId) : placeOf(view, playerId) === null)
        this.eject(client, 'removed');
    }
    this.requestMissingBots();
  }

  broadcast(events: readonly LiveEvent[], view: View): void {
    const { matchId, clock, dependencies } = this.context;
    const plain: string[] = [];
    const withView: string[] = [];
    const now = clock.now();
    for (const [{ id }, { views, playing }] of this.members) {
      (views ? withView : plain).push(id);
      // Ahead of the events, so that the time that the client spends on them is not taken for lag.
      playing?.prober.probeIfNearlyDue(now);
    }
    if (plain.length > 0) dependencies.broadcast(plain, 'events', { matchId, now, events });
    if (withView.length > 0) dependencies.broadcast(withView, 'events', { matchId, now, events, view });
    if (this.timingNews.isWaiting) this.announceTiming();
  }

  announce<Name extends keyof Broadcasts>(name: Name, message: Broadcasts[Name]): void {
    if (!this.isEmpty)
      this.context.dependencies.broadcast(
        [...this.members.keys()].map(({ id }) => id),
        name,
        message,
      );
  }

  timing(): Timing {
    const { referee } = this.context;
    const { maxLagMs } = referee.state.view.rules;
    const players = this.everyonePlaying().map(({ playerId, link }) => ({
      playerId,
      rttMs: link.rttMs,
      allowanceMs: link.allowance(maxLagMs),
    }));
    return { delayMs: referee.delayMs, players };
  }

  /** Runs about once a second. */
  tick(): void {
    for (const { prober } of this.everyonePlaying()) prober.probeIfDue();
    this.requestMissingBots();
    if (!this.isEmpty && this.timingNews.isOverdue(this.timing())) this.announceTiming();
  }

  private announceTiming(): void {
    const { matchId, clock } = this.context;
    const timing = this.timing();
    this.timingNews.told(timing);
    this.announce('timing', { matchId, now: clock.now(), ...timing });
  }

  private everyonePlaying(): Playing[] {
    return Array.from(this.members.values(), ({ playing }) => playing).filter((playing) => playing !== null);
  }

  private wantBots(wanted: Set<string>): void {
    this.wanted = wanted;
    for (const [playerId, giveBack] of this.called)
      if (!wanted.has(playerId) && this.called.delete(playerId)) giveBack();
  }

  private callBot(playerId: string): void {
    const { matchId, dependencies, referee, botQuota } = this.context;
    const { view } = referee.state;
    if (!isBotMatch(view) && !this.called.has(playerId)) {
      const giveBack = botQuota.take(view.hostId === NO_HOST ? matchId : view.hostId);
      if (giveBack === null) return;
      this.called.set(playerId, giveBack);
    }
    dependencies.requestBot({ matchId, playerId }, isBotMatch(view));
  }

  private requestMissingBots(): void {
    if (this.wanted.size === 0 && !this.lacksBots) return;
    const here = new Set(
      this.everyonePlaying().flatMap(({ worker, playerId }) => (worker ? [playerId] : [])),
    );
    const missing = [...this.wanted].filter((playerId) => !here.has(playerId));
    this.botRequests.requestDue(missing, this.context.clock.now());
  }

  private eject(client: Client, reason: LeftReason): void {
    // A displaced player is still present, and after a reload the next owner records who is not.
    this.remove(client, reason === 'removed' ? 'left' : null);
    client.left({ matchId: this.context.matchId, reason });
  }

  private unseat(member: Member, reason: 'left' | 'dropped' | null): void {
    const { playing } = member;
    if (playing === null) return;
    member.playing = null;
    playing.prober.stop();
    this.context.referee.detach(playing);
    this.context.retime();
    if (reason === null) return;
    if (playing.worker) this.botRequests.lost(playing.playerId, playing.prober.heardAt);
    if (!playing.standIn) this.context.notify({ type: 'depart', playerId: playing.playerId, reason });
  }
}
