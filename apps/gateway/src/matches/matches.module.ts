import { Module } from '@nestjs/common';
import { AuthModule } from '../auth/auth.module.js';
import { LimitsModule } from '../limits/limits.module.js';
import { TablesModule } from '../tables/tables.module.js';
import { EarlierDeals } from './earlier-deals.js';
import { HostCaps } from './host-caps.js';
import { HostController } from './host.controller.js';
import { MatchAccess } from './match-access.js';
import { MatchOpener } from './match-opener.js';
import { MatchesController } from './matches.controller.js';
import { MatchesService } from './matches.service.js';
import { SeatPlans } from './seat-plans.js';

export { MatchAccess, MatchOpener };

@Module({
  imports: [AuthModule, LimitsModule, TablesModule],
  controllers: [MatchesController, HostController],
  providers: [MatchesService, MatchOpener, MatchAccess, HostCaps, SeatPlans, EarlierDeals],
  exports: [MatchAccess, MatchOpener],
})
export class MatchesModule {}
