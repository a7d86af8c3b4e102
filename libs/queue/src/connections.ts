import {
  type ConnectionOptions,
  createPostgresBackend,
  type Processor,
  Queue,
  setDefaultBackendFactory,
  Worker,
} from 'bullmq';

export interface Backend {
  readonly databaseUrl: string;
  /** Without Redis, BullMQ keeps its queues in Postgres. */
  readonly redisUrl: string | null;
  /** Whether a server or another worker may go silent. The embedded database is only ever slow. */
  readonly timeouts?: boolean;
}

const PREFIX = 'nertz';
const TIMEOUTS = { connectionTimeoutMillis: 5000, query_timeout: 15_000 };

/** Connects BullMQ's queues and workers to whichever backend the settings name. */
export class Connections {
  private closed = false;
  private readonly queues: Queue[] = [];

  constructor(
    private readonly backend: Backend,
    private readonly onError: (error: unknown) => void,
  ) {
    if (backend.redisUrl === null) setDefaultBackendFactory(createPostgresBackend);
  }

  openQueue(name: string): Queue {
    // While Redis is away, enqueuing fails at once instead of piling up in memory.
    const queue = new Queue(name, this.options({ enableOfflineQueue: false }));
    queue.on('error', this.onError);
    this.queues.push(queue);
    return queue;
  }

  openWorker<Data>(name: string, concurrency: number, run: Processor<Data>): Worker {
    const worker = new Worker<Data>(name, run, {
      ...this.options({ maxRetriesPerRequest: null }),
      concurrency,
      lockDuration: 10_000,
      stalledInterval: 5000,
      runRetryDelay: 1000,
      // In seconds. A frozen worker can swallow the signal that a job is waiting, so the others also look by themselves.
      drainDelay: this.backend.timeouts === true ? 1 : 5,
    });
    worker.on('error', this.onError);
    worker.on('failed', (_job, error) => this.onError(error));
    return worker;
  }

  async ready(): Promise<void> {
    for (const queue of this.queues) await queue.waitUntilReady();
  }

  async check(): Promise<void> {
    await Promise.all(this.queues.map((queue) => queue.getJobCounts('waiting')));
  }

  async close(): Promise<void> {
    this.closed = true;
    // With Redis away the goodbye fails, and nothing is lost by that.
    await Promise.all(this.queues.map((queue) => queue.close().catch(this.onError)));
  }

  private options(redisOptions: object): { connection: ConnectionOptions; prefix?: string } {
    const { databaseUrl, redisUrl, timeouts } = this.backend;
    if (redisUrl !== null) {
      const retryStrategy = (): number | null => (this.closed ? null : 500);
      return { connection: { url: redisUrl, retryStrategy, ...redisOptions }, prefix: PREFIX };
    }
    const pool = { connectionString: databaseUrl, max: 4, ...(timeouts === true && TIMEOUTS) };
    // BullMQ's types describe its default backend only.
    return { connection: { ...pool, migrate: true } as ConnectionOptions };
  }
}
