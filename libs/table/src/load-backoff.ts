import type { Clock } from './clock.js';

const LONGEST_WAIT_MS = 60_000;

/** The matches that keep failing by a fault of their own, and how long each is left alone. */
export class LoadBackoff {
  private readonly matches = new Map<string, { until: number; nextWaitMs: number }>();

  constructor(private readonly clock: Clock) {}

  /** The first failure costs no wait, since loading again cures most. Each further one doubles it. */
  failed(matchId: string, waitMs = this.matches.get(matchId)?.nextWaitMs ?? 0): void {
    const nextWaitMs = Math.min(LONGEST_WAIT_MS, Math.max(1000, 2 * waitMs));
    this.matches.set(matchId, { until: this.clock.elapsed() + waitMs, nextWaitMs });
  }

  unreadable(matchId: string): void {
    this.failed(matchId, LONGEST_WAIT_MS);
  }

  isSetAside(matchId: string): boolean {
    return (this.matches.get(matchId)?.until ?? -Infinity) > this.clock.elapsed();
  }

  /** Also forgets the matches that have done well for a while. */
  setAside(): string[] {
    for (const [matchId, { until }] of this.matches) {
      if (until + LONGEST_WAIT_MS < this.clock.elapsed()) this.matches.delete(matchId);
    }
    return [...this.matches.keys()].filter((matchId) => this.isSetAside(matchId));
  }
}
