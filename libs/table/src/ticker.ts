import type { Clock } from './clock.js';

const LONGEST_TICK_MS = 15;
/** A few tables have no work to share, and so get no tick to wait for. */
const TABLES_FOR_EACH_MS = 10;

interface Tick {
  readonly tasks: Set<() => void>;
  readonly cancel: () => void;
}

/** A clock whose timers run late, on shared ticks. So the moves of many tables share one wake-up and one commit. */
export class Ticker implements Clock {
  private readonly ticks = new Map<number, Tick>();

  constructor(
    private readonly clock: Clock,
    private readonly countTables: () => number,
  ) {}

  wall(): number {
    return this.clock.wall();
  }

  elapsed(): number {
    return this.clock.elapsed();
  }

  after(ms: number, task: () => void): () => void {
    const tickMs = Math.min(LONGEST_TICK_MS, Math.floor(this.countTables() / TABLES_FOR_EACH_MS));
    if (ms <= 0 || tickMs <= 1) return this.clock.after(ms, task);
    const at = Math.ceil((Math.floor(this.elapsed()) + ms) / tickMs) * tickMs;
    const tick = this.ticks.get(at) ?? this.schedule(at);
    tick.tasks.add(task);
    return () => {
      if (!tick.tasks.delete(task) || tick.tasks.size > 0 || this.ticks.get(at) !== tick) return;
      this.ticks.delete(at);
      tick.cancel();
    };
  }

  private schedule(at: number): Tick {
    const tasks = new Set<() => void>();
    const cancel = this.clock.after(at - Math.floor(this.elapsed()), () => {
      this.ticks.delete(at);
      for (const task of tasks) task();
    });
    const tick = { tasks, cancel };
    this.ticks.set(at, tick);
    return tick;
  }
}
