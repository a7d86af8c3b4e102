import { type Refusal, refuse } from '@nertz/domain';

const PER_SECOND = 30;
const BURST = 60;
const INTERVAL_MS = 1000 / PER_SECOND;

/** Holds each player to their rate of commands, across all of their connections. */
export class Throttle {
  /** When each player's allowance will be whole again. */
  private readonly fullAt = new Map<string, number>();

  admit(playerId: string, now: number): Refusal | undefined {
    const fullAt = Math.max(this.fullAt.get(playerId) ?? now, now) + INTERVAL_MS;
    // The half interval absorbs rounding.
    const retryAfterMs = Math.ceil(fullAt - now - (BURST + 0.5) * INTERVAL_MS);
    if (retryAfterMs > 0) {
      return refuse(
        'rate_limited',
        `A player may send ${PER_SECOND} commands a second, in bursts of ${BURST}.`,
        { retryAfterMs },
      );
    }
    this.fullAt.set(playerId, fullAt);
    return undefined;
  }
}
