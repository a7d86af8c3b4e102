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

/** One match's time: whole milliseconds that never go back and are never behind its log. It has one alarm. */
export class MatchClock {
  private readonly origin: number;
  private alarmAt = Infinity;
  private cancel: (() => void) | null = null;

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

  /** Rings at `time` or sooner. Most moves only push the next deadline back, which then costs no new timer. */
  ringBy(time: number): void {
    if (time >= this.alarmAt) return;
    this.cancel?.();
    this.alarmAt = time;
    this.cancel = this.clock.after(time - this.now(), () => {
      this.alarmAt = Infinity;
      this.ring();
    });
  }

  stop(): void {
    this.cancel?.();
    this.alarmAt = -Infinity;
  }
}
