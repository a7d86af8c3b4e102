import type { Refusal } from '@nertz/domain';
import type { Redis } from 'ioredis';
import { type RateLimiterAbstract, RateLimiterMemory, RateLimiterRedis } from 'rate-limiter-flexible';
import { limited, type RateName, RATES } from './rates-and-caps.js';

/** Counts what each address does: in Redis if there is one, and in memory otherwise or while it is away. */
export class RateCounters {
  private readonly counters = new Map<string, RateLimiterAbstract>();

  /** @param onRefusal `first` is true once for each address and window. */
  constructor(
    private readonly redis: Redis | null,
    private readonly onRefusal: (name: RateName, address: string, first: boolean) => void,
  ) {}

  async spend(name: RateName, address: string): Promise<Refusal | undefined> {
    const { most, seconds, what } = RATES[name];
    const { consumedPoints, msBeforeNext } = await this.counter(name, seconds).penalty(address);
    if (consumedPoints <= most) return undefined;
    this.onRefusal(name, address, consumedPoints === most + 1);
    return limited(`One address may ${what}.`, msBeforeNext);
  }

  /** Like `spend`, but asking for the same `thing` again within a window is free. */
  async spendOnce(name: RateName, address: string, thing: string): Promise<Refusal | undefined> {
    const paid = this.counter(`${name}-paid`, RATES[name].seconds);
    const key = `${address}:${thing}`;
    if ((await paid.get(key)) !== null) return undefined;
    const refusal = await this.spend(name, address);
    if (refusal === undefined) await paid.penalty(key);
    return refusal;
  }

  async refund(name: RateName, address: string): Promise<void> {
    await this.counter(name, RATES[name].seconds).reward(address);
  }

  private counter(name: string, duration: number): RateLimiterAbstract {
    const known = this.counters.get(name);
    if (known !== undefined) return known;
    // `penalty` counts without judging, so `points` plays no part.
    const options = { keyPrefix: `nertz:limits:${name}`, points: 1, duration };
    const memory = new RateLimiterMemory(options);
    const counter =
      this.redis === null
        ? memory
        : new RateLimiterRedis({
            ...options,
            storeClient: this.redis,
            rejectIfRedisNotReady: true,
            insuranceLimiter: memory,
          });
    this.counters.set(name, counter);
    return counter;
  }
}
