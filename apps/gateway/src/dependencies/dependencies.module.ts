import { Queues } from '@nertz/queue';
import { StoreModule } from '@nertz/store';
import { type DynamicModule, Module } from '@nestjs/common';
import type { Logger } from 'pino';
import { Registry } from 'prom-client';
import type { DataSource } from 'typeorm';
import { processMetrics } from '../metrics/process-metrics.js';
import { Disk } from './disk.js';
import { Repeater } from './repeater.js';
import { ClusterSettings, HttpSettings, LimitSettings } from './settings.js';

export const LOGGER = Symbol('logger');

export interface GatewayDependencies {
  readonly http: HttpSettings;
  readonly limits: LimitSettings;
  readonly cluster: ClusterSettings;
  readonly database: DataSource;
  readonly queues: Queues;
  readonly logger: Logger;
}

/** Offers each of them by itself to every module, with the stores and the registry of metrics. */
@Module({})
export class DependenciesModule {
  static of({ http, limits, cluster, database, queues, logger }: GatewayDependencies): DynamicModule {
    const providers = [
      { provide: HttpSettings, useValue: http },
      { provide: LimitSettings, useValue: limits },
      { provide: ClusterSettings, useValue: cluster },
      { provide: Queues, useValue: queues },
      { provide: LOGGER, useValue: logger },
      { provide: Registry, useValue: processMetrics(database, queues, cluster.dataDir) },
      { provide: Repeater, useValue: new Repeater(logger) },
      Disk,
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
