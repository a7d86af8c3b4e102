export interface Clock {
  /** Milliseconds since the Unix epoch. It may jump. */
  wall(): number;
  /** Milliseconds since any fixed moment. It never goes back. */
  elapsed(): number;
  /** Runs `task` later, and returns what cancels it. With 0, it runs once the input at hand has been read. */
  after(ms: number, task: () => void): () => void;
}

export const systemClock: Clock = {
  wall: () => Date.now(),
  elapsed: () => performance.now(),
  after(ms, task) {
    if (ms <= 0) {
      const immediate = setImmediate(task);
      return () => clearImmediate(immediate);
    }
    const timeout = setTimeout(task, ms);
    return () => clearTimeout(timeout);
  },
};

/** One match's time: whole milliseconds that never go back and are never behind its log. */
export class MatchClock {
  private readonly origin: number;
  /** The soonest is last. */
  private alarms: { readonly at: number; readonly cancel: () => void }[] = [];
  private stopped = false;

  constructor(
    private readonly clock: Clock,
    lastEventAt: number,
    private readonly ring: () => void,
  ) {
    this.origin = Math.max(clock.wall(), lastEventAt) - Math.floor(clock.elapsed());
  }

  now(): number {
    return this.origin + Math.floor(this.clock.elapsed());
  }

  /** Rings at `time` or sooner. A later alarm stays set, so the next deadline costs no new timer after each move. */
  ringBy(time: number): void {
    if (this.stopped || time >= (this.alarms.at(-1)?.at ?? Infinity)) return;
    const cancel = this.clock.after(time - this.now(), () => {
      this.alarms = this.alarms.filter(({ at }) => at !== time);
      this.ring();
    });
    this.alarms.push({ at: time, cancel });
  }

  stop(): void {
    this.stopped = true;
    for (const { cancel } of this.alarms) cancel();
  }
}
