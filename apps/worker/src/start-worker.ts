import { Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { DependenciesModule, type WorkerDependencies } from './dependencies.js';
import { BotMatchRemover } from './matches/bot-match-remover.js';
import { PlayModule } from './play/play.module.js';
import { OwedWorkProcessor } from './projections/owed-work.processor.js';
import { UpgradeRebuilder } from './projections/upgrade-rebuilder.js';
import { ReportsProcessor } from './reports/reports.processor.js';

@Module({
  imports: [PlayModule],
  providers: [ReportsProcessor, OwedWorkProcessor, UpgradeRebuilder, BotMatchRemover],
})
class WorkerModule {}

export async function startWorker(dependencies: WorkerDependencies): Promise<{ stop(): Promise<void> }> {
  const app = await NestFactory.createApplicationContext(
    { module: WorkerModule, imports: [DependenciesModule.of(dependencies)] },
    { logger: false, abortOnError: false },
  );
  return { stop: () => app.close() };
}
