import { Module } from '@nestjs/common';
import { AuthModule } from '../auth/auth.module.js';
import { InboxModule } from '../inbox/inbox.module.js';
import { LimitsModule } from '../limits/limits.module.js';
import { MatchesModule } from '../matches/matches.module.js';
import { PairingModule } from '../pairing/pairing.module.js';
import { TablesModule } from '../tables/tables.module.js';
import { TournamentsModule } from '../tournaments/tournaments.module.js';
import { Joins } from './joins.js';
import { LongCatchUps } from './long-catch-ups.js';
import { PlayMetrics } from './play-metrics.js';
import { PlayGateway } from './play.gateway.js';
import { SignOuts } from './sign-outs.js';
import { SiteMessages } from './site-messages.js';
import { SocketGuard } from './socket-guard.js';

@Module({
  imports: [
    AuthModule,
    InboxModule,
    LimitsModule,
    MatchesModule,
    PairingModule,
    TablesModule,
    TournamentsModule,
  ],
  providers: [PlayGateway, SocketGuard, Joins, SiteMessages, SignOuts, LongCatchUps, PlayMetrics],
})
export class PlayModule {}
