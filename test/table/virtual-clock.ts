import type { Clock } from '@nertz/table';

/** Lets every promise that can settle do so. */
export const settled = () => new Promise((resolve) => process.nextTick(() => process.nextTick(resolve)));

/** Time that passes only when a test says so. */
export class VirtualClock implements Clock {
  /** Added to the wall time, to make it jump. */
  skew = 0;
  private time = 0;
  private tasks: { at: number; run: () => void }[] = [];

  wall() {
    return 1_800_000_000_000 + this.time + this.skew;
  }

  elapsed() {
    return this.time;
  }

  after(ms: number, run: () => void) {
    const task = { at: this.time + Math.max(0, ms), run };
    this.tasks.splice(this.tasks.findLastIndex(({ at }) => at <= task.at) + 1, 0, task);
    return () => void (this.tasks = this.tasks.filter((other) => other !== task));
  }

  async advance(ms = 0) {
    const end = this.time + ms;
    await settled();
    while (this.tasks.length > 0 && this.tasks[0].at <= end) {
      const task = this.tasks.shift();
      this.time = task.at;
      task.run();
      await settled();
    }
    this.time = end;
  }
}
