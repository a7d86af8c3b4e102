import type { Refusal } from '@nertz/domain';
import type { InboxItem } from '@nertz/protocol';
import { Backoff, type ReconnectOptions } from './backoff.js';
import { type Closure, errorOf } from './connection.js';
import { Emitter } from './emitter.js';
import type { Endpoint } from './http.js';
import { ANSWER_TIMEOUT_MS, isPassing, type NertzSocket, openSocket } from './socket.js';
import type { ConnectionStatus } from './table-snapshot.js';

export interface InboxOptions {
  /** `false` closes the inbox at the first lost connection. */
  readonly reconnect?: boolean | ReconnectOptions;
  readonly signal?: AbortSignal;
}

export interface InboxSnapshot {
  /** The matches that are waiting for this player, oldest first. */
  readonly items: readonly InboxItem[];
  /** It is `reconnecting` until the first list has come. */
  readonly status: ConnectionStatus;
  /** A `seek` is still waiting for its table. */
  readonly seeking: boolean;
}

interface Seek {
  readonly found: Promise<string | null>;
  readonly resolve: (matchId: string | null) => void;
  readonly reject: (error: Error) => void;
  /** The tables that were waiting before it began. */
  readonly before: readonly string[];
}

const CLOSED: Closure = { reason: 'closed', message: 'The inbox was closed.' };

/** A player's inbox, kept up to date across lost connections. While it is open, the player is online. */
export class Inbox {
  /** Resolves when the inbox closes: on `close`, when the token is refused, or when reconnecting is given up. */
  readonly closed: Promise<Closure>;
  private readonly emitter = new Emitter<{ change: undefined; close: Closure }>();
  private readonly backoff: Backoff;
  private shown: InboxSnapshot = { items: [], status: 'reconnecting', seeking: false };
  private socket: NertzSocket | null = null;
  private sought: Seek | null = null;
  private closure: Closure | null = null;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly endpoint: Endpoint,
    { reconnect = true, signal }: InboxOptions,
  ) {
    signal?.throwIfAborted();
    this.backoff = new Backoff(
      typeof reconnect === 'object' ? reconnect : { attempts: reconnect ? Infinity : 0 },
    );
    this.closed = new Promise((resolve) => this.emitter.on('close', resolve));
    const close = (): void => this.close();
    signal?.addEventListener('abort', close);
    this.emitter.on('close', () => signal?.removeEventListener('abort', close));
    this.connect();
  }

  /** The same object until the next change. */
  readonly snapshot = (): InboxSnapshot => this.shown;

  /** Listens for changes, and gives the function that stops listening. */
  readonly subscribe = (listener: () => void): (() => void) => this.emitter.on('change', listener);

  /**
   * Joins the queue of quick pairing, again after each lost connection, and gives the id of the match that is found.
   * It gives null after `unseek` or `close`, and throws if the inbox closes for any other reason.
   */
  seek(): Promise<string | null> {
    if (this.closure !== null) return Promise.reject(errorOf(this.closure));
    if (this.sought !== null) return this.sought.found;
    let settle!: Pick<Seek, 'resolve' | 'reject'>;
    const found = new Promise<string | null>((resolve, reject) => (settle = { resolve, reject }));
    this.sought = { found, ...settle, before: this.shown.items.map(({ matchId }) => matchId) };
    this.show({ seeking: true });
    if (this.shown.status === 'connected') this.askToSeek();
    return found;
  }

  /** Leaves the queue. A table that was being opened just then still comes to the inbox. */
  unseek(): void {
    if (this.sought !== null && this.shown.status === 'connected') this.socket?.emit('unseek', {}, () => {});
    this.endSeek(null);
  }

  close(): void {
    this.finish(CLOSED);
  }

  private connect(): void {
    const socket = openSocket(this.endpoint, {}, (message, refusal) => {
      if (this.socket === socket) this.lost(message, refusal);
    });
    this.socket = socket;
    this.after(ANSWER_TIMEOUT_MS, () => this.lost(`No answer from ${this.endpoint.url}.`));
    socket.on('connect', () =>
      socket.emit('inbox', {}, (ack) => {
        if (!ack.ok) return this.lost(ack.message, ack);
        clearTimeout(this.timer);
        // A table from an earlier seek may be among these. The server says whether it is this seek's answer.
        if (this.sought !== null)
          this.sought = { ...this.sought, before: ack.items.map(({ matchId }) => matchId) };
        this.show({ items: ack.items, status: 'connected' });
        if (this.sought === null) this.backoff.reset();
        else this.askToSeek();
      }),
    );
    socket.on('inbox', ({ items }) => {
      const paired = items.findLast(
        ({ matchId, reason }) => reason === 'paired' && !this.sought?.before.includes(matchId),
      );
      this.shown = { ...this.shown, items };
      if (paired !== undefined) this.endSeek(paired.matchId);
      this.show({});
    });
    socket.on('paired', ({ matchId }) => this.endSeek(matchId));
  }

  private askToSeek(): void {
    const { socket, sought } = this;
    socket?.emit('seek', {}, (ack) => {
      if (this.socket !== socket) return;
      if (!ack.ok) return this.lost(ack.message, ack);
      this.backoff.reset();
      if (ack.matchId !== undefined && this.sought?.found === sought?.found) this.endSeek(ack.matchId);
    });
  }

  private endSeek(matchId: string | null): void {
    const { sought } = this;
    if (sought === null) return;
    this.sought = null;
    sought.resolve(matchId);
    this.show({ seeking: false });
  }

  private lost(message: string, refusal?: Refusal): void {
    if (refusal !== undefined && !isPassing(refusal))
      return this.finish({ reason: 'refused', message, refusal });
    const delayMs = this.backoff.next();
    if (delayMs === null) return this.finish({ reason: 'disconnected', message, refusal });
    this.discardSocket();
    this.after(Math.max(delayMs, refusal?.retryAfterMs ?? 0), () => this.connect());
    this.show({ status: 'reconnecting' });
  }

  private finish(closure: Closure): void {
    if (this.closure !== null) return;
    this.closure = closure;
    clearTimeout(this.timer);
    this.discardSocket();
    if (closure !== CLOSED) this.sought?.reject(errorOf(closure));
    this.endSeek(null);
    this.show({ status: 'closed' });
    this.emitter.emit('close', closure);
  }

  private show(change: Partial<InboxSnapshot>): void {
    this.shown = { ...this.shown, ...change };
    this.emitter.emit('change', undefined);
  }

  private after(delayMs: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, delayMs);
  }

  private discardSocket(): void {
    const { socket } = this;
    this.socket = null;
    socket?.off().disconnect();
  }
}
