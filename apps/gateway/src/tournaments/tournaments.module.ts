import { Module } from '@nestjs/common';
import { AuthModule } from '../auth/auth.module.js';
import { LimitsModule } from '../limits/limits.module.js';
import { MatchesModule } from '../matches/matches.module.js';
import { TablesModule } from '../tables/tables.module.js';
import { Director } from './director.js';
import { Followers } from './followers.js';
import { OrganiserController } from './organiser.controller.js';
import { StandingsController } from './standings.controller.js';
import { TournamentReader } from './tournament-reader.js';
import { TournamentsController } from './tournaments.controller.js';
import { TournamentsService } from './tournaments.service.js';

export { Followers };

@Module({
  imports: [AuthModule, LimitsModule, MatchesModule, TablesModule],
  controllers: [TournamentsController, OrganiserController, StandingsController],
  providers: [TournamentsService, TournamentReader, Director, Followers],
  exports: [Followers],
})
export class TournamentsModule {}
