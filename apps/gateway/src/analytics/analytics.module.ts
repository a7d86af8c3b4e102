import { Module } from '@nestjs/common';
import { AuthModule } from '../auth/auth.module.js';
import { MatchesModule } from '../matches/matches.module.js';
import { AnalyticsController } from './analytics.controller.js';
import { AnalyticsService } from './analytics.service.js';
import { HandsController } from './hands.controller.js';
import { HandsService } from './hands.service.js';

@Module({
  imports: [AuthModule, MatchesModule],
  controllers: [AnalyticsController, HandsController],
  providers: [AnalyticsService, HandsService],
})
export class AnalyticsModule {}
