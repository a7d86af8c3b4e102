export interface ReconnectOptions {
  /** Failures in a row after which the table closes; by default it never gives up. */
  readonly attempts?: number;
  /** The first wait, which doubles with each failure; 100 by default. */
  readonly minDelayMs?: number;
  /** The longest wait; 3,000 by default. */
  readonly maxDelayMs?: number;
}

export class Backoff {
  failures = 0;

  private readonly options: ReconnectOptions;

  constructor(reconnect: boolean | ReconnectOptions) {
    this.options = typeof reconnect === 'object' ? reconnect : { attempts: reconnect ? Infinity : 0 };
  }

  /** The wait before the next attempt, or null to give up. */
  next(): number | null {
    const { attempts = Infinity, minDelayMs = 100, maxDelayMs = 3000 } = this.options;
    if (this.failures >= attempts) return null;
    const delayMs = Math.min(maxDelayMs, minDelayMs * 2 ** Math.min(this.failures++, 30));
    // Jitter spreads out the clients of a server that has just come back.
    return delayMs * (0.5 + Math.random() / 2);
  }

  reset(): void {
    this.failures = 0;
  }
}
