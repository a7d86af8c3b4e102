import { StoreModule } from '@nertz/store';
import { type DynamicModule, Module } from '@nestjs/common';
import { AnalyticsController } from './analytics/analytics.controller.js';
import { AnalyticsService } from './analytics/analytics.service.js';
import { ExportsController } from './exports/exports.controller.js';
import { GatewayOptions } from './gateway-options.js';
import { HealthController } from './health/health.controller.js';
import { Hosting } from './hosting/hosting.js';
import { TableOutlet } from './hosting/table-outlet.js';
import { Limits } from './limits/limits.js';
import { LiveMatches } from './limits/live-matches.js';
import { EarlierDeals } from './matches/earlier-deals.js';
import { HostController } from './matches/host.controller.js';
import { MatchesController } from './matches/matches.controller.js';
import { MatchesService } from './matches/matches.service.js';
import { SeatPlans } from './matches/seat-plans.js';
import { Meters } from './metrics/meters.js';
import { MetricsController } from './metrics/metrics.controller.js';
import { Admission } from './play/admission.js';
import { Identities } from './play/identities.js';
import { PlayGateway } from './play/play.gateway.js';
import { PlayersController } from './players/players.controller.js';
import { RatingsController } from './ratings/ratings.controller.js';
import { ReplaysController } from './replays/replays.controller.js';
import { ReportsController } from './reports/reports.controller.js';
import { ServerController } from './web/server.controller.js';

@Module({
  controllers: [
    PlayersController,
    MatchesController,
    HostController,
    ReplaysController,
    ReportsController,
    AnalyticsController,
    ExportsController,
    RatingsController,
    HealthController,
    MetricsController,
    ServerController,
  ],
  providers: [
    Hosting,
    TableOutlet,
    MatchesService,
    SeatPlans,
    EarlierDeals,
    Limits,
    LiveMatches,
    Meters,
    Admission,
    Identities,
    PlayGateway,
    AnalyticsService,
  ],
})
export class GatewayModule {
  static with(options: GatewayOptions): DynamicModule {
    return {
      module: GatewayModule,
      imports: [StoreModule.on(options.database)],
      providers: [{ provide: GatewayOptions, useValue: options }],
    };
  }
}
