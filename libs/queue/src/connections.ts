import { setTimeout as sleep } from 'node:timers/promises';
import {
  type BackendFactory,
  createRedisBackend,
  type Job,
  type Processor,
  Queue,
  type QueueOptions,
  type RedisQueueBackend,
  Worker,
} from 'bullmq';
import { PostgresQueues } from './postgres.js';
import { isReadOnly } from './redis.js';

export interface Backend {
  readonly databaseUrl: string;
  /** Without Redis, BullMQ keeps its queues in Postgres. */
  readonly redisUrl: string | null;
  /** The embedded database is only ever slow, while a server or another worker may go silent. */
  readonly embedded?: boolean;
}

const PREFIX = 'nertz';
const RETRY_AFTER_MS = 500;

/** A write that changes nothing. A read would prove less, since a replica answers it. */
const writeTo = (queue: Queue): Promise<unknown> => queue.getBackend().setQueueMeta(queue.metaValues);

/** BullMQ waits after a refused connection, but after any other failure to fetch a job it tries again at once. */
class BackoffWorker<Data> extends Worker<Data> {
  protected override async moveToActive(token: string, name?: string): Promise<Job<Data>> {
    try {
      return await super.moveToActive(token, name);
    } catch (error) {
      await sleep(RETRY_AFTER_MS);
      throw error;
    }
  }
}

/** Connects BullMQ's queues and workers to whichever backend the settings name. */
export class Connections {
  private closed = false;
  private readonly queues: Queue[] = [];
  private readonly postgres: PostgresQueues | null;
  private readonly factory: BackendFactory<RedisQueueBackend>;

  constructor(
    private readonly backend: Backend,
    private readonly onError: (error: unknown) => void,
  ) {
    const { databaseUrl, redisUrl, embedded = false } = backend;
    this.postgres = redisUrl === null ? new PostgresQueues(databaseUrl, embedded, onError) : null;
    // `Queue` and `Worker`, as others name them, are typed for Redis. What we call is common to both backends.
    this.factory = (this.postgres?.factory ?? createRedisBackend) as BackendFactory<RedisQueueBackend>;
  }

  openQueue(name: string): Queue {
    // While Redis is away, enqueuing fails at once instead of piling up in memory.
    const queue = new Queue(name, this.options({ enableOfflineQueue: false }), this.factory);
    queue.on('error', this.onError);
    this.queues.push(queue);
    return queue;
  }

  openWorker<Data>(name: string, concurrency: number, run: Processor<Data>): Worker {
    const options = {
      ...this.options({ maxRetriesPerRequest: null }),
      concurrency,
      lockDuration: 10_000,
      stalledInterval: 5000,
      runRetryDelay: RETRY_AFTER_MS,
      // In seconds. A frozen worker or a pooler can swallow the signal that a job is waiting, so workers also look by themselves.
      drainDelay: this.backend.embedded === true ? 5 : 1,
    };
    const worker = new BackoffWorker<Data>(name, run, options, this.factory);
    worker.on('error', this.onError);
    worker.on('failed', (_job, error) => this.onError(error));
    return worker;
  }

  async ready(): Promise<void> {
    for (const queue of this.queues) await queue.waitUntilReady().then(() => writeTo(queue));
  }

  async check(): Promise<void> {
    await Promise.all(this.queues.map(writeTo));
  }

  async close(): Promise<void> {
    this.closed = true;
    // With Redis away the goodbye fails, and nothing is lost by that.
    await Promise.all(this.queues.map((queue) => queue.close().catch(this.onError)));
    await this.postgres?.close();
  }

  private options(redisOptions: object): Pick<QueueOptions, 'connection' | 'prefix'> {
    const { redisUrl: url } = this.backend;
    if (url === null) return { connection: {} };
    const retryStrategy = (): number | null => (this.closed ? null : RETRY_AFTER_MS);
    return {
      connection: { url, retryStrategy, reconnectOnError: isReadOnly, ...redisOptions },
      prefix: PREFIX,
    };
  }
}
