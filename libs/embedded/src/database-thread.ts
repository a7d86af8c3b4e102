import { Worker } from 'node:worker_threads';
import { EmbeddedError, reasonOf } from './embedded-error.js';
import type { Order, Report } from './thread-messages.js';

// A query cannot be interrupted. Ending the thread under it loses nothing that was committed.
const STOP_PATIENCE_MS = 15_000;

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
      resourceLimits: { stackSizeMb: 64 },
    });
    const stopped = `The database in ${folder} stopped`;
    let cause: string | undefined;
    this.worker.on('message', (report: Report) => {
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

  send(order: Order): void {
    this.worker.postMessage(order);
  }

  /** The next report of a type. Rejects with the cause if the thread ends first. */
  next<T extends Report['type']>(type: T): Promise<Extract<Report, { type: T }>> {
    return new Promise((resolve, reject) => {
      this.worker.on('message', (report: Extract<Report, { type: T }>) => {
        if (report.type === type) resolve(report);
      });
      void this.ended.then(reject);
    });
  }

  async stop(): Promise<void> {
    this.stopping = true;
    this.send('stop');
    const patience = setTimeout(() => void this.worker.terminate(), STOP_PATIENCE_MS);
    await this.ended;
    clearTimeout(patience);
  }
}
