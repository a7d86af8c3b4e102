import { Queues } from '@nertz/queue';
import { StoreModule } from '@nertz/store';
import { type DynamicModule, Module } from '@nestjs/common';
import type { Logger } from 'pino';
import type { DataSource } from 'typeorm';

export const LOGGER = Symbol('logger');
export const GATEWAY_URL = Symbol('gatewayUrl');
export const KEEP_BOT_MATCH_DAYS = Symbol('keepBotMatchDays');

export interface WorkerDependencies {
  /** Where its bots connect. */
  readonly gatewayUrl: string;
  /** For how long finished matches of house bots alone are kept; for good if it is not given. */
  readonly keepBotMatchDays?: number;
  readonly database: DataSource;
  readonly queues: Queues;
  readonly logger: Logger;
}

/** Offers each of them, by itself, to every processor. */
@Module({})
export class DependenciesModule {
  static of({ gatewayUrl, keepBotMatchDays, database, queues, logger }: WorkerDependencies): DynamicModule {
    const providers = [
      { provide: GATEWAY_URL, useValue: gatewayUrl },
      { provide: KEEP_BOT_MATCH_DAYS, useValue: keepBotMatchDays ?? null },
      { provide: Queues, useValue: queues },
      { provide: LOGGER, useValue: logger },
    ];
    return {
      module: DependenciesModule,
      global: true,
      imports: [StoreModule.on(database)],
      providers,
      exports: providers,
    };
  }
}
