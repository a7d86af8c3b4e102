import { Module } from '@nestjs/common';
import { AuthModule } from '../auth/auth.module.js';
import { InboxModule } from '../inbox/inbox.module.js';
import { LimitsModule } from '../limits/limits.module.js';
import { RatingsModule } from '../ratings/ratings.module.js';
import { TablesModule } from '../tables/tables.module.js';
import { EarlierDeals } from './earlier-deals.js';
import { HostCaps } from './host-caps.js';
import { HostController } from './host.controller.js';
import { Listing } from './listing.js';
import { MatchAccess } from './match-access.js';
import { MatchOpener } from './match-opener.js';
import { MatchesController } from './matches.controller.js';
import { MatchesService } from './matches.service.js';
import { Rematches } from './rematches.js';
import { ResultsController } from './results.controller.js';
import { SeatPlans } from './seat-plans.js';
import { Summaries } from './summaries.js';

export { Listing, MatchAccess, MatchOpener };

@Module({
  imports: [AuthModule, InboxModule, LimitsModule, RatingsModule, TablesModule],
  controllers: [MatchesController, HostController, ResultsController],
  providers: [
    Listing,
    MatchesService,
    Rematches,
    Summaries,
    MatchOpener,
    MatchAccess,
    HostCaps,
    SeatPlans,
    EarlierDeals,
  ],
  exports: [Listing, MatchAccess, MatchOpener],
})
export class MatchesModule {}
