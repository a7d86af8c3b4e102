import { StoreModule } from '@nertz/store';
import { type DynamicModule, Module } from '@nestjs/common';
import { BotsProcessor } from './bots/bots.processor.js';
import { DerivedProcessor } from './derived/derived.processor.js';
import { FactBuilder } from './derived/fact-builder.js';
import { ReplayBuilder } from './derived/replay-builder.js';
import { ReportsProcessor } from './reports/reports.processor.js';
import { WorkerOptions } from './worker-options.js';

@Module({ providers: [BotsProcessor, ReportsProcessor, DerivedProcessor, FactBuilder, ReplayBuilder] })
export class WorkerModule {
  static with(options: WorkerOptions): DynamicModule {
    return {
      module: WorkerModule,
      imports: [StoreModule.on(options.database)],
      providers: [{ provide: WorkerOptions, useValue: options }],
    };
  }
}
