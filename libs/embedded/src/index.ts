export { databaseSize, diskSpace } from './disk.js';
export { EmbeddedError } from './embedded-error.js';
export { hasDatabase } from './layout.js';
export { findEmbedded } from './lock.js';
export type { Running } from './snapshot.js';
export { startEmbedded, type Embedded } from './start.js';
