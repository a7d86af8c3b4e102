import type { LiveTable } from '@nertz/client';
import type { View } from '@nertz/domain';
import { useEffect, useMemo, useSyncExternalStore } from 'react';
import { playSound } from './sounds.js';

const TICK_MS = 50;

/** It only ever counts down, though each message may set the server's clock back a little. */
class Countdown {
  private seconds: number;

  constructor(
    private readonly table: LiveTable,
    private readonly until: number,
  ) {
    this.seconds = Math.max(0, Math.ceil(this.leftMs / 1000));
  }

  readonly read = (): number => this.seconds;

  readonly subscribe = (changed: () => void): (() => void) => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const tick = (): void => {
      const { leftMs } = this;
      this.seconds = Math.min(this.seconds, Math.max(0, Math.ceil(leftMs / 1000)));
      changed();
      if (this.seconds > 0) timer = setTimeout(tick, Math.min(leftMs, TICK_MS));
    };
    tick();
    return () => clearTimeout(timer);
  };

  private get leftMs(): number {
    return this.until - this.table.now();
  }
}

/** The whole seconds left before the hand starts; 0 once it has, and whenever no hand is in play. */
export function useCountdown(table: LiveTable, { status, startsAt }: View): number {
  const until = status === 'playing' ? (startsAt ?? 0) : 0;
  const countdown = useMemo(() => new Countdown(table, until), [table, until]);
  const seconds = useSyncExternalStore(countdown.subscribe, countdown.read);
  useEffect(() => {
    if (seconds > 0) playSound('tick');
    else if (table.now() - until < 500) playSound('go');
  }, [seconds, table, until]);
  return seconds;
}
