import { type Refusal, refuse } from '@nertz/domain';

interface Rate {
  readonly intervalMs: number;
  readonly burst: number;
  readonly rule: string;
}

export const COMMAND_RATE: Rate = {
  intervalMs: 1000 / 30,
  burst: 60,
  rule: 'A player may send 30 commands a second, in bursts of 60.',
};
export const REACTION_RATE: Rate = {
  intervalMs: 5000,
  burst: 3,
  rule: 'A player may react once every 5 seconds, in bursts of 3.',
};

const ROUNDING_MS = COMMAND_RATE.intervalMs / 2;

/** Holds each player to a rate, across all of their connections. */
export class Throttle {
  /** When each player's allowance will be whole again. */
  private readonly fullAt = new Map<string, number>();

  constructor(private readonly rate: Rate) {}

  admit(playerId: string, now: number): Refusal | undefined {
    const { intervalMs, burst, rule } = this.rate;
    const fullAt = Math.max(this.fullAt.get(playerId) ?? now, now) + intervalMs;
    // A little slack absorbs rounding.
    const retryAfterMs = Math.ceil(fullAt - now - burst * intervalMs - ROUNDING_MS);
    if (retryAfterMs > 0) return refuse('rate_limited', rule, { retryAfterMs });
    this.fullAt.set(playerId, fullAt);
    return undefined;
  }
}
