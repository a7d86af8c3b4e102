import { NestFactory } from '@nestjs/core';
import type { WorkerOptions } from './worker-options.js';
import { WorkerModule } from './worker.module.js';

export async function startWorker(options: WorkerOptions): Promise<{ stop(): Promise<void> }> {
  const app = await NestFactory.createApplicationContext(WorkerModule.with(options), {
    logger: false,
    abortOnError: false,
  });
  return { stop: () => app.close() };
}
