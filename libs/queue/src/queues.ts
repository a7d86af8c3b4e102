import { randomUUID } from 'node:crypto';
import type { BotPlace, OwedWork, ReportOrder } from '@nertz/protocol';
import {
  type ConnectionOptions,
  createPostgresBackend,
  type JobsOptions,
  Queue,
  setDefaultBackendFactory,
  Worker,
} from 'bullmq';

/** The payload of each queue. */
export interface Jobs {
  bots: BotPlace;
  derived: OwedWork;
  reports: ReportOrder;
}
export type QueueName = keyof Jobs;

export interface Job<Name extends QueueName> {
  readonly data: Jobs[Name];
  /** When it was enqueued. */
  readonly timestamp: number;
}

export interface QueueDepth {
  readonly queue: string;
  readonly waiting: number;
  readonly active: number;
}

export interface Backend {
  readonly databaseUrl: string;
  /** Without Redis, BullMQ keeps its queues in Postgres. */
  readonly redisUrl: string | null;
  /** Whether a server or another worker may go silent. The embedded database is only ever slow. */
  readonly timeouts?: boolean;
}

// A stored id would swallow its next enqueuing. Nothing is retried here either: the log knows what is still owed.
const KEEP_NOTHING: JobsOptions = { removeOnComplete: true, removeOnFail: true };
const PREFIX = 'nertz';
const TIMEOUTS = { connectionTimeoutMillis: 5000, query_timeout: 15_000 };

/** The job queues, on whichever backend the settings name. */
export class Queues {
  private closed = false;
  private readonly queues: { readonly [Name in QueueName]: Queue };

  constructor(
    private readonly backend: Backend,
    private readonly onError: (error: unknown) => void,
  ) {
    if (backend.redisUrl === null) setDefaultBackendFactory(createPostgresBackend);
    this.queues = { bots: this.open('bots'), derived: this.open('derived'), reports: this.open('reports') };
  }

  /** Resolves once the backend can take jobs. */
  async ready(): Promise<void> {
    for (const queue of Object.values(this.queues)) await queue.waitUntilReady();
  }

  /** Every request gets a fresh id, so an earlier job for the same place never stands in its way. */
  async requestBot(place: BotPlace): Promise<void> {
    // BullMQ's own counter starts again when Redis comes back empty, while jobs with those ids still run.
    await this.queues.bots.add('play', place, { ...KEEP_NOTHING, jobId: randomUUID() });
  }

  async owe(work: readonly OwedWork[]): Promise<void> {
    const jobs = work.map((data) => ({
      name: data.kind,
      data,
      opts: { ...KEEP_NOTHING, jobId: `${data.kind}-${data.matchId}-${data.seq}` },
    }));
    if (jobs.length > 0) await this.queues.derived.addBulk(jobs);
  }

  async orderReports(orders: readonly ReportOrder[]): Promise<void> {
    const jobs = orders.map((data) => ({
      name: 'report',
      data,
      opts: { ...KEEP_NOTHING, jobId: `report-${data.matchId}-${data.hand}` },
    }));
    if (jobs.length > 0) await this.queues.reports.addBulk(jobs);
  }

  depths(): Promise<QueueDepth[]> {
    return Promise.all(
      Object.entries(this.queues).map(async ([name, queue]) => {
        const { active = 0, ...rest } = await queue.getJobCounts(
          'active',
          'waiting',
          'prioritized',
          'delayed',
        );
        return { queue: name, waiting: Object.values(rest).reduce((sum, count) => sum + count, 0), active };
      }),
    );
  }

  /** Starts taking jobs. Closing the worker waits for those that are running. */
  work<Name extends QueueName>(
    name: Name,
    concurrency: number,
    run: (job: Job<Name>) => Promise<void>,
  ): Worker {
    const worker = new Worker<Jobs[Name]>(name, run, {
      ...this.connection({ maxRetriesPerRequest: null }),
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

  async close(): Promise<void> {
    this.closed = true;
    // With Redis away the goodbye fails, and nothing is lost by that.
    await Promise.all(Object.values(this.queues).map((queue) => queue.close().catch(this.onError)));
  }

  private open(name: QueueName): Queue {
    // While Redis is away, enqueuing fails at once instead of piling up in memory.
    const queue = new Queue(name, this.connection({ enableOfflineQueue: false }));
    queue.on('error', this.onError);
    return queue;
  }

  private connection(redisOptions: object): { connection: ConnectionOptions; prefix?: string } {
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
