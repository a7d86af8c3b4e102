import type { Refusal } from '@nertz/domain';
import type { Socket } from 'socket.io';
import { CAP_RETRY_MS, CAPS, limited } from './rates-and-caps.js';
import type { Limits } from './limits.js';

export const MESSAGES = 5000;
const WINDOW_MS = 10_000;
/** A frame counts once for each KiB or part of one. */
const FRAMES = 4 * MESSAGES;
const BACKLOG_BYTES = 4 * 1024 * 1024;
/** A connection with this much waiting counts towards its address's `slow_readers`. */
const SLOW_FROM_BYTES = 128 * 1024;

export type Connection = Socket['conn'];

interface Packet {
  readonly data?: { readonly length: number };
}

/** An amount that has to last a while. It reads the clock only on running out, so a move pays for one addition. */
export class FixedWindow {
  private spent = 0;
  private since: number;

  constructor(
    private readonly most: number,
    private readonly lastsMs: number,
    private readonly now: () => number = () => performance.now(),
  ) {
    this.since = now();
  }

  /** Returns 0, or how long it is until there will be more. */
  spend(amount: number): number {
    this.spent += amount;
    if (this.spent <= this.most) return 0;
    const now = this.now();
    const waitMs = this.since + this.lastsMs - now;
    if (waitMs > 0) return waitMs;
    this.spent = amount;
    this.since = now;
    return 0;
  }
}

/** The limits of one WebSocket connection, from before it has said who it is. */
export class ConnectionLimits {
  readonly address: string;
  private exempt: boolean;
  private readonly messages = new FixedWindow(MESSAGES, WINDOW_MS);
  private largestWaiting = 0;
  private isSlow = false;
  private counted: Promise<boolean> | null = null;

  constructor(
    private readonly connection: Connection,
    private readonly limits: Limits,
  ) {
    this.exempt = !limits.enforced;
    this.address = limits.addressOf(connection.request);
    // Otherwise engine.io lets a session move to a second WebSocket, which `drop` would not reach.
    connection.upgraded = true;
    if (limits.enforced) this.watchFrames();
    connection.once('close', () => {
      this.markSlow(false);
      void this.uncount();
    });
  }

  /** For workers' bots, and for other gateways, whose clients are held to their limits at the other end. */
  waive(): void {
    this.exempt = true;
  }

  async connect(): Promise<Refusal | undefined> {
    if (this.exempt) return undefined;
    const refusal = await this.limits.arrive('connections', this.address);
    if (refusal !== undefined || this.connection.readyState === 'closed') return refusal;
    if (await (this.counted ??= this.limits.sockets.enter(this.address))) return undefined;
    this.limits.met('sockets');
    return limited(`One address may hold ${CAPS.sockets} sockets at once.`, CAP_RETRY_MS);
  }

  async join(): Promise<Refusal | undefined> {
    return this.exempt ? undefined : this.limits.arrive('joins', this.address);
  }

  message(): Refusal | undefined {
    const waitMs = this.exempt ? 0 : this.messages.spend(1);
    if (waitMs === 0) return undefined;
    this.limits.met('messages');
    return limited(`A socket may send ${MESSAGES} messages in ${WINDOW_MS / 1000} seconds.`, waitMs);
  }

  /** Hears of each write. The largest of those that the network has not taken is free: it may be a whole log. */
  writing(bytes: number): void {
    const waiting = this.connection.request.socket.writableLength;
    this.largestWaiting = waiting === 0 ? bytes : Math.max(this.largestWaiting, bytes);
    const backlog = waiting + bytes - this.largestWaiting;
    const slowReaders = this.markSlow(!this.exempt && backlog > SLOW_FROM_BYTES);
    if (backlog > BACKLOG_BYTES || slowReaders > CAPS.slow_readers) this.drop('backlog');
  }

  /** A polite close would wait for the client to read what is queued. */
  drop(limit: 'flood' | 'backlog'): void {
    const { socket } = this.connection.request;
    if (socket.destroyed) return;
    socket.destroy();
    this.limits.met(limit, this.address);
  }

  /** If that changes its address's count of slow readers, gives the new one. */
  private markSlow(isSlow: boolean): number {
    if (isSlow === this.isSlow) return 0;
    this.isSlow = isSlow;
    return this.limits.slowReaders.add(this.address, isSlow ? 1 : -1);
  }

  private async uncount(): Promise<void> {
    if ((await this.counted) === true) await this.limits.sockets.leave(this.address);
  }

  /** Catches what never becomes a message, and a client that carries on through its refusals. */
  private watchFrames(): void {
    const frames = new FixedWindow(FRAMES, WINDOW_MS);
    this.connection.on('packet', ({ data }: Packet) => {
      if (!this.exempt && frames.spend(1 + ((data?.length ?? 0) >> 10)) > 0) this.drop('flood');
    });
  }
}
