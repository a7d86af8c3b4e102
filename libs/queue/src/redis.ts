import { Redis } from 'ioredis';

/** After a failover the old primary stays up as a replica. Only a new connection can find the new one. */
export const isReadOnly = (error: Error): boolean => error.message.includes('READONLY');

const NO_SUCH_DATABASE = 'Its database number does not exist. End the URL in one that does, such as /0';

const REFUSALS: readonly (readonly [RegExp, string])[] = [
  [/READONLY|MASTERDOWN/, 'It is a read-only replica. Give the address of the primary'],
  [
    /CROSSSLOT|CLUSTERDOWN|MOVED|cluster mode/,
    'It is a cluster, which nertz does not support. Give a Redis that has cluster mode off',
  ],
  [/DB index/, NO_SUCH_DATABASE],
  [/NOPERM/, 'Its user may not run our scripts. Allow it the keys ~nertz:* and the commands +@all -@admin'],
];

/** Resolves with why this Redis cannot hold the queues, or null. Rejects if it does not answer, which BullMQ never would. */
export async function redisRefusal(url: string): Promise<string | null> {
  const redis = new Redis(url, {
    lazyConnect: true,
    retryStrategy: null,
    connectTimeout: 5000,
    commandTimeout: 5000,
  });
  if (!Number.isInteger(redis.options.db)) return NO_SUCH_DATABASE;
  // When `SELECT` fails, ioredis only emits this, and goes on in database 0.
  let cause: unknown;
  redis.on('error', (error) => (cause ??= error));
  try {
    await redis.connect();
    // Like a job, this is a script that writes to keys in different slots.
    await redis.eval("return redis.call('del', KEYS[1], KEYS[2])", 2, 'nertz:probe:1', 'nertz:probe:2');
  } catch (error) {
    cause ??= error;
  } finally {
    redis.disconnect();
  }
  if (cause === undefined) return null;
  const message = cause instanceof Error ? cause.message : '';
  const refusal = REFUSALS.find(([pattern]) => pattern.test(message));
  if (refusal === undefined) throw cause;
  return refusal[1];
}
