import { useCallback, useState } from 'react';

export interface Action {
  readonly run: (work: () => Promise<unknown>) => void;
  readonly busy: boolean;
  /** What the last run threw; null if nothing. */
  readonly error: unknown;
}

/** Runs a request on behalf of a button, and keeps its failure to be shown. */
export function useAction(): Action {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<unknown>(null);
  const run = useCallback((work: () => Promise<unknown>) => {
    setBusy(true);
    setError(null);
    work()
      .catch(setError)
      .finally(() => setBusy(false));
  }, []);
  return { run, busy, error };
}
