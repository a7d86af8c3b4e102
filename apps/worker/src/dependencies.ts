import { Queues } from '@nertz/queue';
import { StoreModule } from '@nertz/store';
import { type DynamicModule, Module } from '@nestjs/common';
import type { Logger } from 'pino';
import type { DataSource } from 'typeorm';

export const LOGGER = Symbol('logger');
export const GATEWAY_URL = Symbol('gatewayUrl');

export interface WorkerDependencies {
  /** Where its bots connect. */
  readonly gatewayUrl: string;
  readonly database: DataSource;
  readonly queues: Queues;
  readonly logger: Logger;
}

/** Offers each of them, by itself, to every processor. */
@Module({})
export class DependenciesModule {
  static of({ gatewayUrl, database, queues, logger }: WorkerDependencies): DynamicModule {
    const providers = [
      { provide: GATEWAY_URL, useValue: gatewayUrl },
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
