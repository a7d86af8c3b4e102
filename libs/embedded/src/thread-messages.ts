import type { Address } from './address.js';

/** From the main thread to the database's. */
export type ThreadRequest = 'open' | 'maintain' | 'stop';

/** From the database's thread to the main one. */
export type ThreadReport =
  { type: 'listening'; address: Address } | { type: 'open' } | { type: 'failed'; message: string };
