import { Module } from '@nestjs/common';
import { TablesModule } from '../tables/tables.module.js';
import { HealthController } from './health.controller.js';
import { MetricsController } from './metrics.controller.js';

@Module({ imports: [TablesModule], controllers: [HealthController, MetricsController] })
export class OperationsModule {}
