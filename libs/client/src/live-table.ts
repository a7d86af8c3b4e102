import {
  type Command,
  evolveView,
  isOver,
  legalMoves,
  type LiveEvent,
  placeOf,
  refuse,
  upgradeView,
  type View,
} from '@nertz/domain';
import type { CommandAck, Joined, PlainAck, ReactionName, Timing } from '@nertz/protocol';
import type { ReconnectOptions } from './backoff.js';
import {
  CLOSED_BY_CLIENT,
  type Closure,
  Connection,
  type ConnectionListener,
  errorOf,
  REMOVED,
} from './connection.js';
import { Emitter } from './emitter.js';
import type { Endpoint } from './http.js';
import { Outbox, type PendingCommand } from './outbox.js';
import { predict } from './prediction.js';
import { type StallListener, StallWatch } from './stall-watch.js';
import type { ConnectionStatus, TableEvents, TableSnapshot } from './table-snapshot.js';

export interface JoinOptions {
  /** Only watch, even with a place at the table. */
  readonly watch?: boolean;
  /** `false` closes the table at the first lost connection or reload. */
  readonly reconnect?: boolean | ReconnectOptions;
  /** Sets the snapshot's `stalled` when the server has been silent, or has left a command unanswered, for this long. */
  readonly stallMs?: number;
  /** Closes the table, or gives up joining it. */
  readonly signal?: AbortSignal;
}

const MATCH_OVER = refuse('not_playing', 'The match is over.');
const TABLE_CLOSED = refuse('not_joined', 'The table is closed.');

/** A match as it is being played, kept up to date across lost connections. It stays open until it is closed. */
export class LiveTable {
  /** Resolves when the table closes, for whatever reason. */
  readonly closed: Promise<Closure>;
  private readonly emitter = new Emitter<TableEvents>();
  private readonly outbox = new Outbox();
  private readonly connection: Connection;
  private readonly stalls: StallWatch | null;
  private confirmed: View | null = null;
  private player: string | null = null;
  private status: ConnectionStatus = 'reconnecting';
  private timing: Timing = { delayMs: 0, players: [] };
  private rematchId: string | null = null;
  private closure: Closure | null = null;
  /** Built on demand, so that a bot that reads only `view` never pays for a prediction. */
  private cached: TableSnapshot | null = null;

  private constructor(
    endpoint: Endpoint,
    readonly matchId: string,
    { watch, reconnect = true, stallMs }: JoinOptions,
  ) {
    this.closed = new Promise((resolve) => this.on('close', resolve));
    const stallListener: StallListener = {
      quiet: () => {
        // Outside a hand no move is at stake, and the socket's own heartbeat is soon enough.
        if (this.status === 'connected' && this.player !== null && this.view.status === 'playing')
          this.connection.ping();
      },
      changed: () => this.changed(),
    };
    this.stalls = stallMs === undefined ? null : new StallWatch(stallMs, stallListener);
    const listener: ConnectionListener = {
      joinRequest: () => ({ matchId, afterSeq: this.confirmed?.seq, watch }),
      joined: (ack) => this.joined(ack),
      events: ({ events }) => this.receive(events),
      timing: (timing) => {
        this.timing = timing;
        this.changed();
      },
      rematch: (rematchId) => this.noteRematch(rematchId),
      reaction: (message) => this.emitter.emit('reaction', message),
      lost: () => {
        this.outbox.recall();
        this.status = 'reconnecting';
        this.changed();
      },
      closed: (closure) => {
        this.closure = closure;
        this.status = 'closed';
        this.outbox.abandon(TABLE_CLOSED);
        this.changed();
        this.emitter.emit('close', closure);
      },
    };
    this.connection = new Connection(endpoint, reconnect, listener, this.stalls);
  }

  static async join(endpoint: Endpoint, matchId: string, options: JoinOptions): Promise<LiveTable> {
    const { signal } = options;
    signal?.throwIfAborted();
    const table = new LiveTable(endpoint, matchId, options);
    const close = (): void => table.close();
    signal?.addEventListener('abort', close);
    table.on('close', () => signal?.removeEventListener('abort', close));
    await table.rejoin().finally(() => signal?.throwIfAborted());
    return table;
  }

  /** The match as the server has confirmed it. */
  get view(): View {
    if (this.confirmed === null) throw new Error('A table is handed out only once it has joined');
    return this.confirmed;
  }

  /** Whose place this table plays; null for a watcher. */
  get playerId(): string | null {
    return this.player;
  }

  /** Null for a watcher. It can change in the lobby. */
  get seat(): number | null {
    return this.player === null ? null : (placeOf(this.view, this.player)?.seat ?? null);
  }

  /** Everything that a screen shows. It is the same object until the next `change`. */
  readonly snapshot = (): TableSnapshot => {
    if (this.cached !== null) return this.cached;
    const { view, playerId, seat, status, timing, rematchId, closure } = this;
    const { pending } = this.outbox;
    const predicted = playerId === null ? view : predict(view, playerId, pending);
    const stalled = this.stalls?.stalled ?? false;
    this.cached = { view, predicted, pending, playerId, seat, status, stalled, timing, rematchId, closure };
    return this.cached;
  };

  /** With `snapshot`, the two arguments of React's `useSyncExternalStore`. */
  readonly subscribe = (listener: () => void): (() => void) => this.on('change', listener);

  /** Listens, and gives the function that stops listening. */
  on<Name extends keyof TableEvents>(name: Name, listener: (value: TableEvents[Name]) => void): () => void {
    return this.emitter.on(name, listener);
  }

  /** The time on the server's clock, as late as the events that this client sees. */
  now(): number {
    return this.connection.clock.now(this.view.startsAt);
  }

  /** The calls, plays, moves and turns open in the predicted view; none for a watcher or in the countdown. */
  legalMoves(): Command[] {
    const { predicted, seat } = this.snapshot();
    return seat === null || this.now() < (predicted.startsAt ?? 0) ? [] : legalMoves(predicted, seat);
  }

  /**
   * Stamps a command and sends it, again if need be; it runs at most once, and in order with the others.
   * Resolves, never rejects, once its events are in `view`.
   */
  send(command: Command): Promise<CommandAck> {
    if (this.closure !== null) return Promise.resolve(TABLE_CLOSED);
    if (isOver(this.view)) return Promise.resolve(MATCH_OVER);
    const answer = this.outbox.add(command, this.view.hand, this.now());
    this.flush();
    this.changed();
    return answer;
  }

  /** Shows one of the fixed reactions to everyone at the table. It never rejects. */
  react(reaction: ReactionName): Promise<PlainAck> {
    return this.connection.react({ matchId: this.matchId, reaction });
  }

  /** The first view, from now on, that passes the test. Throws if the table closes before that. */
  async until(test: (view: View) => boolean): Promise<View> {
    return this.waitFor(() => (test(this.view) ? this.view : null));
  }

  /** Joins again at once: to play after taking a seat, or to cut short the wait when a device wakes. */
  async rejoin(): Promise<void> {
    this.connection.join();
    await this.waitFor(() => (this.connection.state === 'joined' ? true : null));
  }

  /** Hangs up. To the server the player has dropped: the place is kept, and a stand-in comes after a while. */
  close(): void {
    this.connection.close(CLOSED_BY_CLIENT);
  }

  /** Tells the server that the player is going, so that a stand-in takes over at once, and closes. */
  async leave(): Promise<void> {
    this.connection.leave(this.matchId);
    await this.closed;
  }

  private async waitFor<Value>(read: () => Value | null): Promise<Value> {
    let stop = (): void => {};
    return new Promise<Value>((resolve, reject) => {
      const check = (): void => {
        try {
          const value = read();
          if (value !== null) resolve(value);
          else if (this.closure !== null) reject(errorOf(this.closure));
        } catch (error) {
          reject(error);
        }
      };
      stop = this.on('change', check);
      check();
    }).finally(() => stop());
  }

  private joined({ view, events = [], playerId, timing, rematchId }: Joined): void {
    const missed = events.filter(({ seq }) => seq > (this.confirmed?.seq ?? Infinity));
    for (const event of missed) this.observe(event);
    // A finished match has no places to play, but a player still wants to know which was theirs.
    const removed = this.player !== null && playerId === null && !isOver(view);
    this.player = playerId ?? (removed ? null : this.player);
    this.confirmed = upgradeView(view);
    this.timing = timing;
    this.status = 'connected';
    this.outbox.reconcile();
    if (isOver(view)) this.outbox.abandon(MATCH_OVER, MATCH_OVER);
    if (!removed) this.flush();
    this.publish(missed);
    if (rematchId !== undefined) this.noteRematch(rematchId);
    if (removed) this.connection.close(REMOVED);
  }

  private receive(events: readonly LiveEvent[]): void {
    const fresh: LiveEvent[] = [];
    for (const event of events) {
      if (event.seq !== this.view.seq + 1) continue;
      this.confirmed = evolveView(this.view, event);
      this.observe(event);
      fresh.push(event);
    }
    this.catchUp(events.at(-1)?.seq ?? 0);
    if (fresh.length > 0) this.publish(fresh);
  }

  private catchUp(seq: number): void {
    if (seq > this.view.seq && this.connection.state === 'joined') this.connection.join();
  }

  private observe(event: LiveEvent): void {
    this.outbox.observe(event);
    if (event.type === 'PlayerResigned' && event.playerId === this.player) this.player = null;
  }

  private flush(): void {
    if (this.connection.state === 'joined') this.outbox.flush((pending) => this.transmit(pending));
  }

  private transmit({ id, hand, at, command }: PendingCommand): void {
    this.connection.send({ ...command, matchId: this.matchId, id, hand, at }, (ack) => {
      this.outbox.answer(id, ack);
      if (ack.ok) this.catchUp(ack.seq);
      this.publish([]);
    });
  }

  private noteRematch(rematchId: string): void {
    if (rematchId === this.rematchId) return;
    this.rematchId = rematchId;
    this.changed();
    this.emitter.emit('rematch', rematchId);
  }

  private publish(events: readonly LiveEvent[]): void {
    this.outbox.settle(this.view.seq);
    this.cached = null;
    if (events.length > 0) this.emitter.emit('events', events);
    this.emitter.emit('change', undefined);
  }

  private changed(): void {
    this.cached = null;
    this.emitter.emit('change', undefined);
  }
}
