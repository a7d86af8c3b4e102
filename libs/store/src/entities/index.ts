import { BotTokenEntity } from './bot-token.entity.js';
import { EventEntity } from './event.entity.js';
import { MatchEntity } from './match.entity.js';
import { PlayerEntity } from './player.entity.js';
import { ReplayEntity } from './replay.entity.js';

export const ENTITIES = [BotTokenEntity, EventEntity, MatchEntity, PlayerEntity, ReplayEntity];
