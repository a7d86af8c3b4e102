import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { MatchEvent } from '@nertz/domain';
import type { KeptHand } from '@nertz/protocol';

const THREAD = new URL('./report-thread.js', import.meta.url);
/** Far beyond the longest hand on the slowest machine. */
const GIVE_UP_AFTER_MS = 120_000;
const RETIRE_AFTER_MS = 60_000;

/** Builds reports, one at a time, in a thread that exists only while there is call for it. */
export class Analyst {
  private thread: Worker | null = null;
  private retiring: NodeJS.Timeout | undefined;

  async report(log: readonly MatchEvent[], signal: AbortSignal): Promise<KeptHand> {
    signal.throwIfAborted();
    clearTimeout(this.retiring);
    const thread = (this.thread ??= new Worker(THREAD));
    const ended = new AbortController();
    const stop = (): void => ended.abort();
    const timer = setTimeout(stop, GIVE_UP_AFTER_MS);
    signal.addEventListener('abort', stop);
    try {
      thread.postMessage(log);
      const [kept] = (await once(thread, 'message', { signal: ended.signal })) as [KeptHand];
      this.retiring = setTimeout(() => void this.retire(), RETIRE_AFTER_MS);
      return kept;
    } catch (error) {
      await this.retire();
      throw error;
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', stop);
    }
  }

  async retire(): Promise<void> {
    const { thread } = this;
    clearTimeout(this.retiring);
    this.thread = null;
    // Nobody waits on it any more, and an error without a listener would end the process.
    await thread?.on('error', () => {}).terminate();
  }
}
