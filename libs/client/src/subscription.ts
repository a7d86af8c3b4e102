import type { Refusal } from '@nertz/domain';
import { Backoff, type ReconnectOptions } from './backoff.js';
import { CLOSED_BY_CLIENT, type Closure } from './connection.js';
import { Emitter } from './emitter.js';
import type { Endpoint } from './http.js';
import { ANSWER_TIMEOUT_MS, isPassing, type NertzSocket, openSocket } from './socket.js';
import type { ConnectionStatus } from './table-snapshot.js';

export interface SubscriptionOptions {
  /** `false` closes it at the first lost connection. */
  readonly reconnect?: boolean | ReconnectOptions;
  readonly signal?: AbortSignal;
}

/** Something that the server keeps up to date over a socket, which is opened again whenever it is lost. */
export abstract class Subscription<Snapshot extends { readonly status: ConnectionStatus }> {
  /** Resolves on `close`, when the server refuses for good, or when reconnecting is given up. */
  readonly closed: Promise<Closure>;
  protected socket: NertzSocket | null = null;
  protected closure: Closure | null = null;
  protected readonly backoff: Backoff;
  private readonly emitter = new Emitter<{ change: undefined; close: Closure }>();
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly endpoint: Endpoint,
    { reconnect = true, signal }: SubscriptionOptions,
    private shown: Snapshot,
  ) {
    signal?.throwIfAborted();
    this.backoff = new Backoff(reconnect);
    this.closed = new Promise((resolve) => this.emitter.on('close', resolve));
    const close = (): void => this.close();
    signal?.addEventListener('abort', close);
    this.emitter.on('close', () => signal?.removeEventListener('abort', close));
    this.connect();
  }

  /** The same object until the next change. */
  readonly snapshot = (): Snapshot => this.shown;

  /** Listens for changes, and gives the function that stops listening. */
  readonly subscribe = (listener: () => void): (() => void) => this.emitter.on('change', listener);

  close(): void {
    this.finish(CLOSED_BY_CLIENT);
  }

  /** Asks for what is wanted on a socket that has just connected. The answer goes to `connected` or to `lost`. */
  protected abstract ask(socket: NertzSocket): void;

  protected connected(change: Partial<Snapshot>): void {
    clearTimeout(this.timer);
    this.show(change, 'connected');
  }

  protected lost(message: string, refusal?: Refusal): void {
    if (refusal !== undefined && !isPassing(refusal))
      return this.finish({ reason: 'refused', message, refusal });
    const delayMs = this.backoff.next();
    if (delayMs === null) return this.finish({ reason: 'disconnected', message, refusal });
    this.discardSocket();
    this.after(Math.max(delayMs, refusal?.retryAfterMs ?? 0), () => this.connect());
    this.show({}, 'reconnecting');
  }

  protected finish(closure: Closure): void {
    if (this.closure !== null) return;
    this.closure = closure;
    clearTimeout(this.timer);
    this.discardSocket();
    this.show({}, 'closed');
    this.emitter.emit('close', closure);
  }

  protected show(change: Partial<Snapshot>, status = this.shown.status): void {
    this.shown = { ...this.shown, ...change, status };
    this.emitter.emit('change', undefined);
  }

  private connect(): void {
    const socket = openSocket(this.endpoint, {}, (message, refusal) => {
      if (this.socket === socket) this.lost(message, refusal);
    });
    this.socket = socket;
    this.after(ANSWER_TIMEOUT_MS, () => this.lost(`No answer from ${this.endpoint.url}.`));
    socket.on('connect', () => this.ask(socket));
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
