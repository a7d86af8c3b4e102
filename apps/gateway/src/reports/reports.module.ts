import { Module } from '@nestjs/common';
import { AuthModule } from '../auth/auth.module.js';
import { MatchesModule } from '../matches/matches.module.js';
import { ReportOrders } from './report-orders.js';
import { ReportsController } from './reports.controller.js';
import { ReportsService } from './reports.service.js';

export { ReportOrders };

@Module({
  imports: [AuthModule, MatchesModule],
  controllers: [ReportsController],
  providers: [ReportsService, ReportOrders],
  exports: [ReportOrders],
})
export class ReportsModule {}
