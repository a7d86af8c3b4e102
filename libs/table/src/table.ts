import {
  isBotMatch,
  isOver,
  isRefusal,
  isRunning,
  type LiveEvent,
  type MatchEvent,
  type Notice,
  placeOf,
  type Refusal,
  refuse,
  type SentCommand,
  type State,
  toLive,
} from '@nertz/domain';
import {
  type Claimed,
  isRoutine,
  type JoinAck,
  type JoinRequest,
  type PlainAck,
  type ReactionName,
} from '@nertz/protocol';
import type { BotMatchQueue } from './bot-match-queue.js';
import type { BotQuota } from './bot-quota.js';
import type { GroupCommit } from './group-commit.js';
import type { Acknowledge, Dedupe } from './dedupe.js';
import type { Folded } from './load-match.js';
import { CommitFailed, Pipeline, UNAVAILABLE } from './pipeline.js';
import type { Identity, Client, TableDependencies } from './dependencies.js';
import { Roster } from './roster.js';
import { isWatcher } from './watchers.js';
import { COMMAND_RATE, REACTION_RATE, Throttle } from './throttle.js';

export const MAX_IN_FLIGHT = 2048;
export const NOT_JOINED: Refusal = refuse('not_joined', 'Join the match first.');

/** Those without a token share their turns at the log. */
const WATCHERS = 'watchers';

/** The owner of one live match: it keeps the state in memory and makes every change to it. */
export class Table {
  readonly matchId: string;
  readonly epoch: number;
  private readonly pipeline: Pipeline;
  private readonly roster: Roster;
  private readonly dedupe: Dedupe;
  private readonly throttle = new Throttle(COMMAND_RATE);
  private readonly reactions = new Throttle(REACTION_RATE);
  /** For each join that is reading the log, the events committed meanwhile. */
  private readonly tails = new Set<LiveEvent[]>();
  private rematchId: string | null;

  constructor(
    { epoch, rematchId }: Claimed,
    { state, dedupe }: Folded,
    private readonly dependencies: TableDependencies,
    groupCommit: GroupCommit,
    private readonly botMatches: BotMatchQueue,
    botQuota: BotQuota,
    private readonly onClose: (table: Table, faulty: boolean) => void,
  ) {
    this.matchId = state.view.matchId;
    this.epoch = epoch;
    this.rematchId = rematchId;
    this.dedupe = dedupe;
    this.pipeline = new Pipeline(state, epoch, dependencies, groupCommit, {
      canWait: () => botMatches.isOneOfMany(this),
      committed: (committed) => this.publish(committed),
      acknowledged: (committed) => {
        if (!committed.every(isRoutine)) this.reconcile(committed.map(toLive));
      },
      failed: (error) => {
        dependencies.onError(error, this.matchId);
        this.close(!(error instanceof CommitFailed));
      },
    });
    this.roster = new Roster({
      matchId: this.matchId,
      clock: this.pipeline.clock,
      referee: this.pipeline.referee,
      dependencies,
      botQuota,
      notify: (notice) => this.pipeline.notice(notice),
      retime: () => this.pipeline.retime(),
    });
  }

  /** The committed state. */
  get state(): State {
    return this.pipeline.committed;
  }

  get delayMs(): number {
    return this.pipeline.referee.delayMs;
  }

  get isClosed(): boolean {
    return this.pipeline.isClosed;
  }

  /** Nobody is here, and nothing will happen soon. */
  get isDormant(): boolean {
    return (
      this.roster.isEmpty && this.tails.size === 0 && this.pipeline.isIdle && !isRunning(this.state.view)
    );
  }

  get lacksBots(): boolean {
    return this.roster.lacksBots;
  }

  /** Sets the timers going and calls for the bots, unless it is a match of bots alone that has to wait its turn. */
  wake(): void {
    this.reconcile([]);
    this.pipeline.retime();
  }

  /** Answers through a callback, so that no event can slip between the view and the first broadcast. */
  join(
    client: Client,
    identity: Identity | null,
    request: JoinRequest,
    acknowledge: (ack: JoinAck) => void,
  ): void {
    const { seq } = this.state.view;
    const afterSeq = request.afterSeq ?? null;
    if (afterSeq === null) return this.admit(client, identity, request, undefined, acknowledge);
    if (afterSeq === seq) return this.admit(client, identity, request, [], acknowledge);
    if (afterSeq > seq)
      return acknowledge(refuse('invalid', `The latest event is ${seq}.`, { field: 'afterSeq' }));
    const tail: LiveEvent[] = [];
    this.tails.add(tail);
    const { log, inTurn } = this.dependencies;
    void inTurn(identity?.playerId ?? WATCHERS, () => log.read(this.matchId, afterSeq, seq))
      .then(
        (missed) => this.admit(client, identity, request, missed.map(toLive).concat(tail), acknowledge),
        (error: unknown) => {
          this.dependencies.onError(error, this.matchId);
          this.leave(client, 'dropped');
          acknowledge(UNAVAILABLE);
        },
      )
      .finally(() => this.tails.delete(tail));
  }

  leave(client: Client, reason: 'left' | 'dropped'): void {
    this.roster.remove(client, reason);
  }

  command(client: Client, sent: SentCommand, acknowledge: Acknowledge): void {
    const playing = this.roster.playing(client);
    if (playing === undefined) return acknowledge(NOT_JOINED);
    const playerId = playing?.playerId ?? this.roster.accountOf(client);
    if (playerId !== null && this.dedupe.repeat(playerId, client.id, sent, acknowledge)) return;
    if (playing === null) return acknowledge(refuse('not_seated', 'You are watching this match.'));
    if (playing.inFlight >= MAX_IN_FLIGHT) {
      return acknowledge(
        refuse('rate_limited', `At most ${MAX_IN_FLIGHT} commands may await their answers.`),
      );
    }
    const limited = this.dependencies.rateLimits && !playing.worker;
    const refusal = limited ? this.throttle.admit(playing.playerId, this.pipeline.clock.now()) : undefined;
    const pendingAck = this.dedupe.open(playing.playerId, client.id, sent, acknowledge);
    if (refusal !== undefined) return pendingAck(refusal, false);
    playing.inFlight++;
    this.pipeline.command(playing, sent, (ack, logged) => {
      playing.inFlight--;
      pendingAck(ack, logged);
    });
  }

  /** Passes a player's reaction on to everyone here. It is not logged. */
  react(client: Client, reaction: ReactionName, acknowledge: (ack: PlainAck) => void): void {
    const playerId = this.roster.accountOf(client) ?? '';
    const { view } = this.state;
    const place = placeOf(view, playerId);
    if (place === null || place.player.reserved || (place.player.resigned && !isOver(view)))
      return acknowledge(refuse('not_seated', 'Only the players can react.'));
    const refusal = this.reactions.admit(playerId, this.pipeline.clock.now());
    if (refusal === undefined)
      this.roster.announce('reaction', { matchId: this.matchId, seat: place.seat, playerId, reaction });
    acknowledge(refusal ?? { ok: true });
  }

  /** Queues a change behind the plays already made. Resolves with the committed state that includes it. */
  request(notice: Notice): Promise<State | Refusal> {
    return new Promise((resolve) =>
      this.pipeline.notice(notice, (ack) => resolve(isRefusal(ack) ? ack : this.state)),
    );
  }

  announceRematch(rematchId: string): void {
    if (this.rematchId === rematchId) return;
    this.rematchId = rematchId;
    this.roster.announce('rematch', { matchId: this.matchId, rematchId });
  }

  /** Sends away those who only watch a match in play, and gives their number. */
  shedWatchers(): number {
    const { view } = this.state;
    return isRunning(view) ? this.roster.ejectWatchers((accountId) => !isWatcher(view, accountId)) : 0;
  }

  tick(): void {
    this.roster.tick();
  }

  /** Lets go of the match. Whoever joins next loads it afresh from the log. */
  close(faulty = false): void {
    if (this.pipeline.isClosed) return;
    this.onClose(this, faulty);
    this.botMatches.leave(this);
    this.pipeline.close();
    this.roster.ejectAll('reload');
  }

  private reconcile(events: readonly LiveEvent[]): void {
    if (this.isClosed) return;
    const { view } = this.state;
    const takesTurns = isRunning(view) && isBotMatch(view);
    if (!takesTurns) this.botMatches.leave(this);
    const mayPlay = !takesTurns || this.botMatches.enter(this);
    if (mayPlay) this.pipeline.releaseTimers();
    else this.pipeline.holdTimers();
    this.roster.reconcile(view, events, mayPlay);
  }

  private admit(
    client: Client,
    identity: Identity | null,
    request: JoinRequest,
    events: LiveEvent[] | undefined,
    acknowledge: (ack: JoinAck) => void,
  ): void {
    // A connection lost while the log was read must not displace its player's new one.
    if (this.pipeline.isClosed || !client.connected) return acknowledge(UNAVAILABLE);
    if (
      identity?.kind === 'bot' &&
      !(identity.matchId === this.matchId && this.roster.wantsBot(identity.playerId))
    ) {
      return acknowledge(refuse('not_seated', 'That place needs no bot now.'));
    }
    const { view } = this.state;
    this.roster.admit(client, identity, request, view);
    const playing = this.roster.playing(client) ?? null;
    acknowledge({
      ok: true,
      seat: playing === null ? null : (placeOf(view, playing.playerId)?.seat ?? null),
      playerId: playing?.playerId ?? null,
      view,
      ...(events !== undefined && { events }),
      timing: this.roster.timing(),
      ...(this.rematchId !== null && { rematchId: this.rematchId }),
      now: this.pipeline.clock.now(),
    });
    playing?.prober.probeIfDue();
  }

  private publish(events: readonly MatchEvent[]): void {
    this.dedupe.remember(events);
    const live = events.map(toLive);
    for (const tail of this.tails) for (const event of live) tail.push(event);
    this.roster.broadcast(live, this.state.view);
  }
}
