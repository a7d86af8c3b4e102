import { useEffect } from 'react';

/** Keeps the screen on. Browsers offer this only over HTTPS, and take it back whenever the page is hidden. */
export function useWakeLock(wanted: boolean): void {
  useEffect(() => {
    if (!wanted || !('wakeLock' in navigator)) return undefined;
    const stop = new AbortController();
    async function hold(): Promise<void> {
      const lock = await navigator.wakeLock.request('screen');
      if (stop.signal.aborted) await lock.release();
      else stop.signal.addEventListener('abort', () => void lock.release());
    }
    // It is refused on a hidden page, and to save a low battery.
    const ask = (): void => void hold().catch(() => {});
    document.addEventListener('visibilitychange', ask, { signal: stop.signal });
    ask();
    return () => stop.abort();
  }, [wanted]);
}
