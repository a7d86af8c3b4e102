import { useEffect, useState } from 'react';
import { messageOf } from './use-action.js';

export interface Loaded<Value> {
  /** Null until the first answer. */
  readonly value: Value | null;
  readonly error: string | null;
}

/** What `load` gives, asked for again when `load` changes, and every `refreshMs` while the page is in sight. */
export function useLoaded<Value>(load: () => Promise<Value>, refreshMs?: number): Loaded<Value> {
  const [loaded, setLoaded] = useState<Loaded<Value>>({ value: null, error: null });
  useEffect(() => {
    let wanted = true;
    const ask = (): void => {
      load().then(
        (value) => wanted && setLoaded({ value, error: null }),
        (error: unknown) => wanted && setLoaded(({ value }) => ({ value, error: messageOf(error) })),
      );
    };
    ask();
    const timer =
      refreshMs === undefined ? undefined : setInterval(() => document.hidden || ask(), refreshMs);
    return () => {
      wanted = false;
      clearInterval(timer);
    };
  }, [load, refreshMs]);
  return loaded;
}
