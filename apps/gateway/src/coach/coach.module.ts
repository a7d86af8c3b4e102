import { Module } from '@nestjs/common';
import { AuthModule } from '../auth/auth.module.js';
import { MatchesModule } from '../matches/matches.module.js';
import { ReportsModule } from '../reports/reports.module.js';
import { CoachController } from './coach.controller.js';
import { CoachService } from './coach.service.js';
import { DrillsController } from './drills.controller.js';
import { DrillsService } from './drills.service.js';
import { People } from './people.js';
import { RecentHands } from './recent-hands.js';

@Module({
  imports: [AuthModule, MatchesModule, ReportsModule],
  controllers: [CoachController, DrillsController],
  providers: [CoachService, DrillsService, People, RecentHands],
})
export class CoachModule {}
