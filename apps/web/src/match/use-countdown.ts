import type { LiveTable } from '@nertz/client';
import type { View } from '@nertz/domain';
import { useCallback, useEffect, useSyncExternalStore } from 'react';
import { playSound } from '../play/sounds.js';

/** The whole seconds left before the hand starts; 0 once it has, and whenever no hand is in play. */
export function useCountdown(table: LiveTable, { status, startsAt }: View): number {
  const until = status === 'playing' ? (startsAt ?? 0) : 0;
  const subscribe = useCallback(
    (changed: () => void) => {
      let timer: ReturnType<typeof setTimeout> | undefined;
      const tick = (): void => {
        const left = until - table.now();
        changed();
        // Ticking a little past the start allows for the clock being set back by the next message.
        if (left > -1000) timer = setTimeout(tick, left > 0 ? Math.min(left, 50) : 50);
      };
      tick();
      return () => clearTimeout(timer);
    },
    [table, until],
  );
  const seconds = useSyncExternalStore(subscribe, () => Math.max(0, Math.ceil((until - table.now()) / 1000)));
  useEffect(() => {
    if (seconds > 0) playSound('tick');
    else if (table.now() - until < 500) playSound('go');
  }, [seconds, table, until]);
  return seconds;
}
