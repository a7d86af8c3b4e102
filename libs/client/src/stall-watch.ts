type Timer = ReturnType<typeof setTimeout>;

/** The share of the time allowed that may pass in silence before a ping. The ping has the rest. */
const QUIET_SHARE = 1 / 3;

export interface StallListener {
  /** Asks the server for a sign of life, if one is wanted now. */
  quiet(): void;
  changed(): void;
}

/** Notices that the server has stopped answering, long before the socket's own heartbeat does. */
export class StallWatch {
  private readonly awaited = new Set<Timer>();
  private readonly overdue = new Set<Timer>();
  private silence: Timer | undefined;

  constructor(
    private readonly stallMs: number,
    private readonly listener: StallListener,
  ) {}

  get stalled(): boolean {
    return this.overdue.size > 0;
  }

  heard(): void {
    clearTimeout(this.silence);
    this.silence = setTimeout(() => this.listener.quiet(), this.stallMs * QUIET_SHARE);
  }

  /** Waits for an answer, and gives the function to call when it comes. */
  expect(question: 'command' | 'ping'): () => void {
    const timer = setTimeout(
      () => {
        if (this.overdue.add(timer).size === 1) this.listener.changed();
      },
      question === 'ping' ? this.stallMs * (1 - QUIET_SHARE) : this.stallMs,
    );
    this.awaited.add(timer);
    return () => {
      clearTimeout(timer);
      this.awaited.delete(timer);
      if (this.overdue.delete(timer) && !this.stalled) this.listener.changed();
    };
  }

  /** Forgets every question, as their answers will never come. */
  reset(): void {
    for (const timer of [this.silence, ...this.awaited]) clearTimeout(timer);
    this.awaited.clear();
    this.overdue.clear();
  }
}
