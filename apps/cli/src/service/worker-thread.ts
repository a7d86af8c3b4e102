import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { UserError } from '../user-error.js';
import type { Lifetime } from './lifetime.js';
import type { Settings } from './settings.js';

export type ThreadRequest =
  { readonly type: 'start'; readonly gatewayUrl: string } | { readonly type: 'stop' };
export type ThreadReport =
  { readonly type: 'started' | 'stopped' } | { readonly type: 'failed'; readonly message: string };

/** Longer than the thread's own parts may take, each in turn, to give up on a backend that is away. */
const STOPS_WITHIN_MS = 25_000;

/** `nertz serve`'s worker, on an event loop of its own, so that no bot or job can hold up a table. */
export class WorkerThread {
  private readonly thread: Worker;
  /** The thread's first report. Rejects if it crashes before that. */
  private readonly firstReport: Promise<ThreadReport>;

  /** It loads its code at once, while the caller starts the gateway. */
  constructor({ LOG_LEVEL }: Settings) {
    this.thread = new Worker(new URL('./worker-thread-main.js', import.meta.url), {
      // A thread cannot tell whether it logs to a terminal, on which the default level depends.
      env: { ...process.env, LOG_LEVEL },
      // Flags such as --import are meant for the main script.
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: 12 },
    });
    this.firstReport = this.nextReport();
    this.firstReport.catch(() => {});
  }

  async start(gatewayUrl: string, lifetime: Lifetime): Promise<void> {
    this.send({ type: 'start', gatewayUrl });
    throwIfFailed(await this.firstReport);
    const ended = this.nextReport().then(throwIfFailed);
    ended.catch((error: Error) => lifetime.fail(error));
    lifetime.onStop(() => {
      this.send({ type: 'stop' });
      return ended.finally(() => this.thread.terminate());
    }, STOPS_WITHIN_MS);
  }

  private send(request: ThreadRequest): void {
    this.thread.postMessage(request);
  }

  private async nextReport(): Promise<ThreadReport> {
    return ((await once(this.thread, 'message')) as [ThreadReport])[0];
  }
}

function throwIfFailed(report: ThreadReport): void {
  if (report.type === 'failed') throw new UserError(report.message);
}
