import { Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { DependenciesModule, type WorkerDependencies } from './dependencies.js';
import { BotsProcessor } from './play/bots.processor.js';
import { OwedWorkProcessor } from './projections/owed-work.processor.js';
import { UpgradeRebuilder } from './projections/upgrade-rebuilder.js';
import { ReportsProcessor } from './reports/reports.processor.js';

@Module({ providers: [BotsProcessor, ReportsProcessor, OwedWorkProcessor, UpgradeRebuilder] })
class WorkerModule {}

export async function startWorker(dependencies: WorkerDependencies): Promise<{ stop(): Promise<void> }> {
  const app = await NestFactory.createApplicationContext(
    { module: WorkerModule, imports: [DependenciesModule.of(dependencies)] },
    { logger: false, abortOnError: false },
  );
  return { stop: () => app.close() };
}
