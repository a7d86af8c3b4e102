export type { Backend } from './connections.js';
export * from './fair-queue.js';
export * from './queues.js';
export * from './redis.js';
