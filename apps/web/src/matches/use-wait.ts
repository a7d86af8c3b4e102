import type { LiveTable } from '@nertz/client';
import { useCallback, useSyncExternalStore } from 'react';

const TICK_MS = 250;

/** The time left until the server's clock reaches `from`, rounded up to a second: 0 from then on, Infinity for never. */
export function useWait(server: Pick<LiveTable, 'now'>, from: number): number {
  const subscribe = useCallback(
    (changed: () => void) => {
      const timer = Number.isFinite(from) ? setInterval(changed, TICK_MS) : undefined;
      return () => clearInterval(timer);
    },
    [from],
  );
  return useSyncExternalStore(subscribe, () => Math.max(0, Math.ceil((from - server.now()) / 1000)) * 1000);
}
