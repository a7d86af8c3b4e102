import { Module } from '@nestjs/common';
import { AuthModule } from '../auth/auth.module.js';
import { RatingsModule } from '../ratings/ratings.module.js';
import { TablesModule } from '../tables/tables.module.js';
import { PlayersController } from './players.controller.js';
import { PlayersService } from './players.service.js';

@Module({
  imports: [AuthModule, RatingsModule, TablesModule],
  controllers: [PlayersController],
  providers: [PlayersService],
})
export class PlayersModule {}
