import { StoreModule } from '@nertz/store';
import { type DynamicModule, Module } from '@nestjs/common';
import { BotsProcessor } from './bots/bots.processor.js';
import { DerivedProcessor } from './derived/derived.processor.js';
import { ReplayBuilder } from './derived/replay-builder.js';
import { WorkerOptions } from './worker-options.js';

@Module({ providers: [BotsProcessor, DerivedProcessor, ReplayBuilder] })
export class WorkerModule {
  static with(options: WorkerOptions): DynamicModule {
    return {
      module: WorkerModule,
      imports: [StoreModule.on(options.database)],
      providers: [{ provide: WorkerOptions, useValue: options }],
    };
  }
}
