import type { Queues } from '@nertz/queue';
import type { Logger } from 'pino';
import type { DataSource } from 'typeorm';

/** What a worker is started with. A class, so that Nest can inject it by its type. */
export abstract class WorkerOptions {
  /** Where its bots connect. */
  abstract readonly gatewayUrl: string;
  abstract readonly database: DataSource;
  abstract readonly queues: Queues;
  abstract readonly logger: Logger;
}
