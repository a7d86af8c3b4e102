import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { MatchEvent } from '@nertz/domain';
import type { KeptHand, KeyMoment, PricedDrill } from '@nertz/protocol';

const THREAD = new URL('./report-thread.js', import.meta.url);
/** Far beyond the longest hand on the slowest machine. */
const GIVE_UP_AFTER_MS = 120_000;
const IDLE_STOP_MS = 60_000;

/** The report on the last hand of `log`; or with `moments`, the drills from those. */
export interface Task {
  readonly log: readonly MatchEvent[];
  readonly moments?: readonly KeyMoment[];
}

/** Builds reports and drills, one at a time, in a thread that exists only while there is call for it. */
export class ReportRunner {
  private thread: Worker | null = null;
  private idleTimer: NodeJS.Timeout | undefined;

  report(log: readonly MatchEvent[], signal: AbortSignal): Promise<KeptHand> {
    return this.run({ log }, signal);
  }

  drills(
    log: readonly MatchEvent[],
    moments: readonly KeyMoment[],
    signal: AbortSignal,
  ): Promise<PricedDrill[]> {
    return this.run({ log, moments }, signal);
  }

  private async run<Result>(task: Task, signal: AbortSignal): Promise<Result> {
    signal.throwIfAborted();
    clearTimeout(this.idleTimer);
    const thread = (this.thread ??= new Worker(THREAD, { resourceLimits: { maxYoungGenerationSizeMb: 12 } }));
    const ended = new AbortController();
    const abort = (): void => ended.abort();
    const timer = setTimeout(abort, GIVE_UP_AFTER_MS);
    signal.addEventListener('abort', abort);
    try {
      thread.postMessage(task);
      const [result] = (await once(thread, 'message', { signal: ended.signal })) as [Result];
      this.idleTimer = setTimeout(() => void this.stop(), IDLE_STOP_MS);
      return result;
    } catch (error) {
      await this.stop();
      throw error;
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', abort);
    }
  }

  async stop(): Promise<void> {
    const { thread } = this;
    clearTimeout(this.idleTimer);
    this.thread = null;
    // Nobody waits on it any more, and an error without a listener would end the process.
    await thread?.on('error', () => {}).terminate();
  }
}
