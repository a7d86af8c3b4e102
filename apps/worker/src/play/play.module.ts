import { Module } from '@nestjs/common';
import { BotTurns } from './bot-turns.js';
import { BotsProcessor } from './bots.processor.js';

@Module({ providers: [BotsProcessor, BotTurns] })
export class PlayModule {}
