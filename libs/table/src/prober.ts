import { Link } from '@nertz/domain';
import type { MatchClock } from './clock.js';
import type { Client } from './dependencies.js';

const BURST = 5;
/** A probe goes this much early if it can share a write with events. */
const EARLY_SHARE = 0.25;

/** Measures one playing connection: a burst of probes, each after the last one's answer, then as often as its link asks. */
export class Prober {
  readonly link = new Link();
  /** When the connection last showed that it was alive. */
  heardAt: number;
  private probedAt = -Infinity;
  private answers = 0;
  private stopped = false;

  constructor(
    private readonly client: Client,
    private readonly clock: MatchClock,
    private readonly measured: () => void,
  ) {
    this.heardAt = clock.now();
  }

  probeIfDue(): void {
    if (this.clock.now() - this.probedAt >= this.link.probeEveryMs) this.probe();
  }

  probeIfNearlyDue(now: number): void {
    if (now - this.probedAt >= (1 - EARLY_SHARE) * this.link.probeEveryMs) this.probe();
  }

  stop(): void {
    this.stopped = true;
  }

  private probe(): void {
    const sentAt = this.clock.now();
    this.probedAt = sentAt;
    this.client.probe(sentAt, () => {
      if (this.stopped) return;
      this.heardAt = this.clock.now();
      this.link.record(this.heardAt - sentAt);
      this.measured();
      if (++this.answers < BURST) this.probe();
    });
  }
}
