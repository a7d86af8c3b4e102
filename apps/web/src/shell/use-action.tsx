import { NertzError } from '@nertz/client';
import { type ReactNode, useCallback, useState } from 'react';

const STALE = 'The seats had just changed, so nothing was done. Look at them, and try again.';

export function messageOf(error: unknown): string {
  if (error instanceof NertzError && error.code === 'stale') return STALE;
  return error instanceof Error ? error.message : String(error);
}

export interface Action {
  readonly run: (work: () => Promise<unknown>) => void;
  readonly busy: boolean;
  /** Why the last run failed. */
  readonly error: string | null;
}

/** Runs a request on behalf of a button, and keeps its failure to be shown. */
export function useAction(): Action {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string | null>(null);
  const run = useCallback((work: () => Promise<unknown>) => {
    setBusy(true);
    setError(null);
    work()
      .catch((failure: unknown) => setError(messageOf(failure)))
      .finally(() => setBusy(false));
  }, []);
  return { run, busy, error };
}

export function Failure({
  of: { error },
}: {
  readonly of: { readonly error: Error | string | null };
}): ReactNode {
  if (error === null) return null;
  return (
    <p className="failure" role="alert">
      {messageOf(error)}
    </p>
  );
}
