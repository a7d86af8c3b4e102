import { randomUUID } from 'node:crypto';
import type { Redis } from 'ioredis';
import { KeyCounts } from './key-counts.js';

export const RENEW_EVERY_MS = 10_000;
export const VALID_FOR_MS = 30_000;

/**
 * Counts each address's open sockets. Every gateway writes its own count to Redis with an expiry, and keeps
 * writing it: so a dead gateway's sockets lapse, and a Redis that comes back empty fills up again.
 */
export class SocketCounts {
  private readonly id = randomUUID();
  private readonly here = new KeyCounts();

  constructor(
    private readonly redis: Redis | null,
    private readonly most: number,
    private readonly now: () => number = Date.now,
  ) {}

  /** Counts one more socket, unless the address has its fill. */
  async enter(address: string): Promise<boolean> {
    const count = this.here.add(address, 1);
    if (count <= this.most && count + (await this.exchange(address)) <= this.most) return true;
    await this.leave(address);
    return false;
  }

  async leave(address: string): Promise<void> {
    this.here.add(address, -1);
    await this.exchange(address);
  }

  async renew(): Promise<void> {
    // One at a time, so that thousands of addresses never hold up a move.
    for (const address of this.here.keys()) await this.exchange(address);
  }

  /** Writes this gateway's count, and returns the sum of the others': 0 while Redis is away. */
  private async exchange(address: string): Promise<number> {
    if (this.redis?.status !== 'ready') return 0;
    const key = `nertz:limits:sockets:${address}`;
    try {
      const [, , entries] = await Promise.all([
        this.redis.hset(key, this.id, `${this.here.of(address)} ${this.now() + VALID_FOR_MS}`),
        this.redis.pexpire(key, VALID_FOR_MS),
        this.redis.hgetall(key),
      ]);
      let elsewhere = 0;
      for (const [id, entry] of Object.entries(entries)) {
        const [count = 0, validUntil = 0] = entry.split(' ').map(Number);
        if (validUntil <= this.now()) await this.redis.hdel(key, id);
        else if (id !== this.id) elsewhere += count;
      }
      return elsewhere;
    } catch {
      return 0;
    }
  }
}
