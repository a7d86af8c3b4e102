import { Worker } from 'node:worker_threads';
import { EmbeddedError, reasonOf } from './embedded-error.js';
import type { ThreadRequest, ThreadReport } from './thread-messages.js';

// A query cannot be interrupted. Ending the thread under it loses nothing that was committed.
const STOP_TIMEOUT_MS = 15_000;

/** The main thread's handle on the thread that runs the database. */
export class DatabaseThread {
  /** Resolves when the thread has gone: with the cause, or with null if it was told to stop. */
  readonly ended: Promise<EmbeddedError | null>;
  private readonly worker: Worker;
  private stopping = false;

  constructor(folder: string) {
    this.worker = new Worker(new URL('./thread.js', import.meta.url), {
      workerData: folder,
      // Flags such as --input-type are meant for the main script, and would keep the thread from starting.
      execArgv: [],
      // Postgres's own depth check must trip before the thread's stack overflows, which is fatal.
      resourceLimits: { stackSizeMb: 64, maxYoungGenerationSizeMb: 12 },
    });
    const stopped = `The database in ${folder} stopped`;
    let cause: string | undefined;
    this.worker.on('message', (report: ThreadReport) => {
      if (report.type === 'failed') cause ??= report.message;
    });
    this.worker.on('error', (error) => (cause ??= `${stopped}: ${reasonOf(error)}`));
    this.ended = new Promise((resolve) => {
      this.worker.once('exit', (code) => {
        if (!this.stopping) cause ??= `${stopped} with exit code ${code}`;
        resolve(cause === undefined ? null : new EmbeddedError(cause));
      });
    });
  }

  send(request: ThreadRequest): void {
    this.worker.postMessage(request);
  }

  /** The next report of a type. Rejects with the cause if the thread ends first. */
  next<T extends ThreadReport['type']>(type: T): Promise<Extract<ThreadReport, { type: T }>> {
    return new Promise((resolve, reject) => {
      this.worker.on('message', (report: Extract<ThreadReport, { type: T }>) => {
        if (report.type === type) resolve(report);
      });
      void this.ended.then(reject);
    });
  }

  async stop(): Promise<void> {
    this.stopping = true;
    this.send('stop');
    const timeout = setTimeout(() => void this.worker.terminate(), STOP_TIMEOUT_MS);
    await this.ended;
    clearTimeout(timeout);
  }
}
