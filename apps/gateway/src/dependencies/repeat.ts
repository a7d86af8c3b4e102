import { setTimeout as sleep } from 'node:timers/promises';

/**
 * Runs `step` again and again, never two at once. A step may give the wait before the next. Only the first of a run
 * of failures is reported. Gives what stops it, which resolves once no step is running.
 */
export function repeat(
  everyMs: number,
  step: () => Promise<number | void>,
  onError: (error: unknown) => void,
): () => Promise<void> {
  const stopping = new AbortController();
  const running = (async () => {
    let [waitMs, failing] = [everyMs, false];
    while (await sleep(waitMs, true, { signal: stopping.signal }).catch(() => false)) {
      try {
        waitMs = (await step()) ?? everyMs;
        failing = false;
      } catch (error) {
        if (!failing) onError(error);
        [waitMs, failing] = [everyMs, true];
      }
    }
  })();
  return () => {
    stopping.abort();
    return running;
  };
}
