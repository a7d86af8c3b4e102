export * from './advance.js';
export * from './decide.js';
export type * from './events.js';
export * from './league.js';
export * from './seating.js';
export * from './standings.js';
export * from './state.js';
export * from './tables.js';
