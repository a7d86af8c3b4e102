import { Module } from '@nestjs/common';
import { AuthModule } from '../auth/auth.module.js';
import { LimitsModule } from '../limits/limits.module.js';
import { OrdersModule } from '../orders/orders.module.js';
import { RatingsModule } from '../ratings/ratings.module.js';
import { TablesModule } from '../tables/tables.module.js';
import { PlayersController } from './players.controller.js';
import { PlayersService } from './players.service.js';
import { SignUpCode } from './sign-up-code.js';

@Module({
  imports: [AuthModule, LimitsModule, OrdersModule, RatingsModule, TablesModule],
  controllers: [PlayersController],
  providers: [PlayersService, SignUpCode],
})
export class PlayersModule {}
