import { Module } from '@nestjs/common';
import { BotsProcessor } from './bots.processor.js';

@Module({ providers: [BotsProcessor] })
export class PlayModule {}
