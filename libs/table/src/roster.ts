import { type LiveEvent, type Notice, placeOf, type Referee, type Sender, type View } from '@nertz/domain';
import type { LeftReason, Timing } from '@nertz/protocol';
import type { MatchClock } from './match-clock.js';
import type { Identity, Outlet, Peer } from './ports.js';
import { Prober } from './prober.js';
import { Summoner, wantedBots } from './summoner.js';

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
  readonly outlet: Outlet;
  readonly notify: (notice: Notice) => void;
  /** A link, and so perhaps the table's delay, has changed. */
  readonly retime: () => void;
}

/** A link that wobbles by less than this is not worth a message to everyone. */
const NOTICEABLE_MS = 5;

const differs = (one: number | null, other: number | null): boolean =>
  one === null || other === null ? one !== other : Math.abs(one - other) >= NOTICEABLE_MS;

function isNews({ delayMs, players }: Timing, before: Timing): boolean {
  if (differs(delayMs, before.delayMs) || players.length !== before.players.length) return true;
  return players.some(({ playerId, rttMs }, index) => {
    const was = before.players[index];
    return was?.playerId !== playerId || differs(rttMs, was.rttMs);
  });
}

/** The connections at one table: who plays, who watches, and which bots are missing. */
export class Roster {
  private readonly members = new Map<Peer, Member>();
  private readonly summoner: Summoner;
  private wanted = new Set<string>();
  private announced: Timing = { delayMs: 0, players: [] };

  constructor(private readonly context: RosterContext) {
    const { matchId, outlet } = context;
    this.summoner = new Summoner((playerId) => outlet.summon({ matchId, playerId }));
  }

  get isEmpty(): boolean {
    return this.members.size === 0;
  }

  /** Undefined for a stranger, and null for a watcher. */
  playing(peer: Peer): Playing | null | undefined {
    return this.members.get(peer)?.playing;
  }

  /** Known for watchers too: one who has just resigned may send that command again. */
  accountOf(peer: Peer): string | null {
    return this.members.get(peer)?.accountId ?? null;
  }

  wantsBot(playerId: string): boolean {
    return this.wanted.has(playerId);
  }

  /** Adds a connection, or changes how it is here. It watches unless `identity` has a place in `view`. */
  admit(peer: Peer, identity: Identity | null, views: boolean | undefined, view: View): void {
    const member = this.members.get(peer) ?? { views: false, accountId: null, playing: null };
    member.views = views ?? member.views;
    member.accountId = identity?.kind === 'account' ? identity.playerId : null;
    this.members.set(peer, member);
    const player = identity === null ? undefined : placeOf(view, identity.playerId)?.player;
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
    const prober = new Prober(peer, this.context.clock, this.context.retime);
    member.playing = { playerId, standIn, worker, link: prober.link, prober, inFlight: 0 };
    this.context.referee.attach(member.playing);
    if (!standIn) this.context.notify({ type: 'arrive', playerId });
  }

  remove(peer: Peer, reason: 'left' | 'dropped' | null): void {
    const member = this.members.get(peer);
    this.members.delete(peer);
    if (member !== undefined) this.unseat(member, reason);
  }

  ejectAll(reason: LeftReason): void {
    for (const peer of this.members.keys()) this.eject(peer, reason);
  }

  /** Brings the connections in line with committed changes to the places. */
  reconcile(view: View, events: readonly LiveEvent[]): void {
    this.wanted = wantedBots(view);
    const resigned = new Set(
      events.flatMap((event) => (event.type === 'PlayerResigned' ? [event.playerId] : [])),
    );
    for (const [peer, member] of this.members) {
      if (member.playing === null) continue;
      const { playerId, worker } = member.playing;
      if (!worker && resigned.has(playerId)) this.unseat(member, null);
      else if (worker ? !this.wanted.has(playerId) : placeOf(view, playerId) === null)
        this.eject(peer, 'removed');
    }
    this.summonMissing();
  }

  broadcast(events: readonly LiveEvent[], view: View): void {
    const { matchId, clock, outlet } = this.context;
    const plain: string[] = [];
    const withView: string[] = [];
    for (const [{ id }, { views }] of this.members) (views ? withView : plain).push(id);
    if (plain.length > 0) outlet.broadcast(plain, 'events', { matchId, now: clock.now(), events });
    if (withView.length > 0)
      outlet.broadcast(withView, 'events', { matchId, now: clock.now(), events, view });
  }

  announceRematch(rematchId: string): void {
    const { matchId, outlet } = this.context;
    if (!this.isEmpty) outlet.broadcast(this.peerIds(), 'rematch', { matchId, rematchId });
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

  /** The chores of about one second. */
  keepHouse(): void {
    const { matchId, clock, outlet } = this.context;
    for (const { prober } of this.everyonePlaying()) prober.probeIfDue();
    this.summonMissing();
    const timing = this.timing();
    if (this.isEmpty || !isNews(timing, this.announced)) return;
    this.announced = timing;
    outlet.broadcast(this.peerIds(), 'timing', { matchId, now: clock.now(), ...timing });
  }

  private peerIds(): string[] {
    return [...this.members.keys()].map(({ id }) => id);
  }

  private everyonePlaying(): Playing[] {
    return [...this.members.values()].flatMap(({ playing }) => playing ?? []);
  }

  private summonMissing(): void {
    const here = new Set(
      this.everyonePlaying().flatMap(({ worker, playerId }) => (worker ? [playerId] : [])),
    );
    const missing = [...this.wanted].filter((playerId) => !here.has(playerId));
    this.summoner.call(missing, this.context.clock.now());
  }

  private eject(peer: Peer, reason: LeftReason): void {
    // A displaced player is still present, and after a reload the next owner records who is not.
    this.remove(peer, reason === 'removed' ? 'left' : null);
    peer.left({ matchId: this.context.matchId, reason });
  }

  private unseat(member: Member, reason: 'left' | 'dropped' | null): void {
    const { playing } = member;
    if (playing === null) return;
    member.playing = null;
    playing.prober.stop();
    this.context.referee.detach(playing);
    this.context.retime();
    if (reason === null) return;
    if (playing.worker) this.summoner.lost(playing.playerId, playing.prober.heardAt);
    if (!playing.standIn) this.context.notify({ type: 'depart', playerId: playing.playerId, reason });
  }
}
