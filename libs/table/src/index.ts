export { MAX_BOTS_ALONE, MAX_RUNNING_FOR_A_HOST } from './bot-match-queue.js';
export { type Clock, systemClock } from './clock.js';
export type { Acknowledge } from './dedupe.js';
export type * from './dependencies.js';
export { appendOf } from './group-commit.js';
export { UNAVAILABLE } from './pipeline.js';
export * from './table.js';
export * from './table-registry.js';
export * from './watchers.js';
