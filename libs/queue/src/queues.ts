import { type BotPlace, type OwedWork, type ReportOrder, WHOLE_MATCH } from '@nertz/protocol';
import type { JobsOptions, Queue, Worker } from 'bullmq';
import { type Backend, Connections } from './connections.js';

/** The payload of each queue. */
export interface Jobs {
  bots: BotPlace;
  /** The bots of matches that they play alone, who must never keep others from a table with people at it. */
  'bot-matches': BotPlace;
  derived: OwedWork;
  reports: ReportOrder;
}
export type QueueName = keyof Jobs;
export type BotQueue = 'bots' | 'bot-matches';

export interface Job<Name extends QueueName> {
  readonly data: Jobs[Name];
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
    this.queues = {
      bots: open('bots'),
      'bot-matches': open('bot-matches'),
      derived: open('derived'),
      reports: open('reports'),
    };
  }

  /** Resolves once the backend can take jobs. */
  ready(): Promise<void> {
    return this.connections.ready();
  }

  /** Rejects with the cause unless jobs can be added and taken now. */
  check(): Promise<void> {
    return this.connections.check();
  }

  /** Adds a job unless one for the place is waiting already. One that is running may be dead, so it counts for nothing. */
  async requestBot(place: BotPlace, name: BotQueue = 'bots'): Promise<void> {
    const queue = this.queues[name];
    for (let attempt = 1; ; attempt++) {
      const jobId = `${place.matchId}-${place.playerId}-${attempt}`;
      const state = await queue.getJobState(jobId);
      if (state === 'active') continue;
      if (state === 'unknown') await queue.add('play', place, { ...KEEP_NOTHING, jobId });
      return;
    }
  }

  async owe(work: readonly OwedWork[]): Promise<void> {
    const jobs = work.map((data) => ({
      name: data.kind,
      data,
      opts: {
        ...KEEP_NOTHING,
        jobId: `${data.kind}-${data.matchId}-${data.seq}`,
        // Nobody waits for these, and one erasure can bring thousands. Jobs without a priority go first.
        ...(data.seq === WHOLE_MATCH && { priority: 1 }),
      },
    }));
    if (jobs.length > 0) await this.queues.derived.addBulk(jobs);
  }

  async orderReport(order: ReportOrder): Promise<void> {
    const jobId = `${order.drillsFor ?? 'report'}-${order.matchId}-${order.hand}`;
    await this.queues.reports.add('report', order, { ...KEEP_NOTHING, jobId });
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
