export { Bot, type BotProfile } from './bot.js';
export { suggest } from './levels/levels.js';
export { PACE_MS } from './pacing/tempo.js';
export { type LiveOptions, type LiveTable, playLive } from './play-live.js';
export { type Random, seededRandom } from './random.js';
export type { Strategy, StrategyInput } from './strategy.js';
export { StrategyError } from './user-mind.js';
