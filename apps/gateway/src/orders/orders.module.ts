import { Module } from '@nestjs/common';
import { TablesModule } from '../tables/tables.module.js';
import { OrderActions } from './order-actions.js';
import { OrderRunner } from './order-runner.js';

export { OrderRunner };

@Module({ imports: [TablesModule], providers: [OrderActions, OrderRunner], exports: [OrderRunner] })
export class OrdersModule {}
