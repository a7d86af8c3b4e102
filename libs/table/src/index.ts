export type { Reply } from './ledger.js';
export { UNAVAILABLE } from './pipeline.js';
export type * from './ports.js';
export * from './system-clock.js';
export * from './table.js';
export * from './table-host.js';
