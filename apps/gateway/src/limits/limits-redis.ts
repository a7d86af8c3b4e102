import { isReadOnly } from '@nertz/queue';
import { Redis } from 'ioredis';

/** A connection that fails fast and never queues: a request must not wait for a Redis that is away or frozen. */
export function limitsRedis(url: string, onError: (error: unknown) => void): Redis {
  return new Redis(url, {
    lazyConnect: true,
    enableOfflineQueue: false,
    autoResendUnfulfilledCommands: false,
    maxRetriesPerRequest: 0,
    commandTimeout: 1000,
    socketTimeout: 2000,
    retryStrategy: () => 500,
    reconnectOnError: isReadOnly,
  }).on('error', onError);
}
