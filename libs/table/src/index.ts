export { type Clock, systemClock } from './clock.js';
export type { Acknowledge } from './dedupe.js';
export type * from './dependencies.js';
export { appendOf } from './group-commit.js';
export { UNAVAILABLE } from './pipeline.js';
export * from './table.js';
export * from './table-registry.js';
