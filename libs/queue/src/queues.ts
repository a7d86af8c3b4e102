import { randomUUID } from 'node:crypto';
import type { BotPlace, OwedWork, ReportOrder } from '@nertz/protocol';
import type { JobsOptions, Queue, Worker } from 'bullmq';
import { type Backend, Connections } from './connections.js';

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

// A stored id would swallow its next enqueuing. Nothing is retried here either: the log knows what is still owed.
const KEEP_NOTHING: JobsOptions = { removeOnComplete: true, removeOnFail: true };

/** The job queues, on whichever backend the settings name. */
export class Queues {
  private readonly connections: Connections;
  private readonly queues: { readonly [Name in QueueName]: Queue };

  constructor(backend: Backend, onError: (error: unknown) => void) {
    this.connections = new Connections(backend, onError);
    const open = (name: QueueName): Queue => this.connections.openQueue(name);
    this.queues = { bots: open('bots'), derived: open('derived'), reports: open('reports') };
  }

  /** Resolves once the backend can take jobs. */
  ready(): Promise<void> {
    return this.connections.ready();
  }

  /** Rejects with the cause unless jobs can be added and taken now. */
  check(): Promise<void> {
    return this.connections.check();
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
    return this.connections.openWorker<Jobs[Name]>(name, concurrency, run);
  }

  close(): Promise<void> {
    return this.connections.close();
  }
}
