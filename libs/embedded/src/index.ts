export { EmbeddedError } from './embedded-error.js';
export { findEmbedded } from './lock.js';
export { startEmbedded, type Embedded } from './start.js';
