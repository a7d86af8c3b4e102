import type { InboxItem } from '@nertz/protocol';
import { CLOSED_BY_CLIENT, type Closure, errorOf } from './connection.js';
import type { Endpoint } from './http.js';
import type { NertzSocket } from './socket.js';
import { Subscription, type SubscriptionOptions } from './subscription.js';
import type { ConnectionStatus } from './table-snapshot.js';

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

/** A player's inbox, kept up to date across lost connections. While it is open, the player is online. */
export class Inbox extends Subscription<InboxSnapshot> {
  private sought: Seek | null = null;

  constructor(endpoint: Endpoint, options: SubscriptionOptions) {
    super(endpoint, options, { items: [], status: 'reconnecting', seeking: false });
  }

  /**
   * Joins the queue of quick pairing, again after each lost connection, and gives the id of the match that is found.
   * It gives null after `unseek` or `close`, and throws if the inbox closes for any other reason.
   */
  seek(): Promise<string | null> {
    if (this.closure !== null) return Promise.reject(errorOf(this.closure));
    if (this.sought !== null) return this.sought.found;
    let settle!: Pick<Seek, 'resolve' | 'reject'>;
    const found = new Promise<string | null>((resolve, reject) => (settle = { resolve, reject }));
    this.sought = { found, ...settle, before: this.snapshot().items.map(({ matchId }) => matchId) };
    this.show({ seeking: true });
    if (this.snapshot().status === 'connected') this.askToSeek();
    return found;
  }

  /** Leaves the queue. A table that was being opened just then still comes to the inbox. */
  unseek(): void {
    if (this.sought !== null && this.snapshot().status === 'connected')
      this.socket?.emit('unseek', {}, () => {});
    this.endSeek(null);
  }

  protected ask(socket: NertzSocket): void {
    socket.emit('inbox', {}, (ack) => {
      if (!ack.ok) return this.lost(ack.message, ack);
      // A table from an earlier seek may be among these. The server says whether it is this seek's answer.
      if (this.sought === null) this.backoff.reset();
      else {
        this.sought = { ...this.sought, before: ack.items.map(({ matchId }) => matchId) };
        this.askToSeek();
      }
      this.connected({ items: ack.items });
    });
    socket.on('inbox', ({ items }) => {
      const paired = items.findLast(
        ({ matchId, reason }) => reason === 'paired' && !this.sought?.before.includes(matchId),
      );
      if (paired !== undefined) this.endSeek(paired.matchId);
      this.show({ items });
    });
    socket.on('paired', ({ matchId }) => this.endSeek(matchId));
  }

  protected override finish(closure: Closure): void {
    if (closure !== CLOSED_BY_CLIENT) this.sought?.reject(errorOf(closure));
    this.endSeek(null);
    super.finish(closure);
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
}
