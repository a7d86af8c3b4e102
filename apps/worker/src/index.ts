export { rebuildAll } from './derived/rebuilder.js';
export * from './start-worker.js';
