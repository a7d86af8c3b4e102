import type { ReactNode } from 'react';
import { isPassing, messageOf } from './failure-words.js';
import { isMissingCode } from './missing-code.js';
import { ReloadButton } from './reload-button.js';

/** An action or a query. One that has `refetch` can be tried again. */
export interface Fallible {
  readonly error: unknown;
  readonly refetch?: () => unknown;
  readonly isFetching?: boolean;
}

/** Nothing, unless trying again could help. */
export function TryAgain({ of: { error, refetch, isFetching } }: { readonly of: Fallible }): ReactNode {
  if (isMissingCode(error)) return <ReloadButton />;
  if (refetch === undefined || !isPassing(error)) return null;
  return (
    <button type="button" className="button primary" disabled={isFetching} onClick={() => void refetch()}>
      Try again
    </button>
  );
}

export function Failure({ of }: { readonly of: Fallible }): ReactNode {
  if (of.error === null) return null;
  return (
    <div className="failure">
      <p role="alert">{messageOf(of.error)}</p>
      <TryAgain of={of} />
    </div>
  );
}
