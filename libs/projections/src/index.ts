export * from './build.js';
export * from './list.js';
export type * from './projection.js';
export * from './rebuild.js';
export * from './revise.js';
