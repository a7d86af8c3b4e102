import { setTimeout as sleep } from 'node:timers/promises';
import { NertzError } from '@nertz/client';

const RETRY_MS = 1000;

/** The server is down, restarting or busy. A proxy in front of it says so with a status of its own. */
export const isOutage = (error: unknown): error is NertzError =>
  error instanceof NertzError &&
  (['unreachable', 'unavailable', 'rate_limited'].includes(error.code) || (error.status ?? 0) >= 500);

/** A server that hangs must not hold up Ctrl-C. */
function unlessAborted<Value>(request: Promise<Value>, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    signal.addEventListener('abort', abort);
    void request.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

/** Repeats a request for as long as an outage lasts, and reports its beginning. Throws once the signal aborts. */
export async function retry<Value>(
  request: () => Promise<Value>,
  signal: AbortSignal,
  say: (line: string) => void,
): Promise<Value> {
  for (let first = true; ; first = false) {
    signal.throwIfAborted();
    try {
      return await unlessAborted(request(), signal);
    } catch (error) {
      if (!isOutage(error)) throw error;
      if (first) say(`${error.message} Trying again until it works.`);
      await sleep(Math.max(RETRY_MS, error.retryAfterMs ?? 0), undefined, { signal });
    }
  }
}
