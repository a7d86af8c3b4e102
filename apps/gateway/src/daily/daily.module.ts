import { Module } from '@nestjs/common';
import { AuthModule } from '../auth/auth.module.js';
import { MatchesModule } from '../matches/matches.module.js';
import { DailyController } from './daily.controller.js';
import { DailyService } from './daily.service.js';

@Module({ imports: [AuthModule, MatchesModule], controllers: [DailyController], providers: [DailyService] })
export class DailyModule {}
