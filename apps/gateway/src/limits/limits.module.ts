import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { TablesModule } from '../tables/tables.module.js';
import { LimitGuard } from './limit.js';
import { Limits } from './limits.js';

@Module({
  imports: [TablesModule],
  providers: [Limits, { provide: APP_GUARD, useClass: LimitGuard }],
  exports: [Limits],
})
export class LimitsModule {}
