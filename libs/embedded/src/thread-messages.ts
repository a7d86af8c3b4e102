import type { Address } from './address.js';

/** From the main thread to the database's. */
export type Order = 'open' | 'keep-up' | 'stop';

/** From the database's thread to the main one. */
export type Report =
  { type: 'listening'; address: Address } | { type: 'open' } | { type: 'failed'; message: string };
