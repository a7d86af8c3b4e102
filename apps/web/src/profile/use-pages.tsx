import type { Page } from '@nertz/protocol';
import { type ReactNode, useCallback, useState } from 'react';
import { asVisitor } from '../identity/identity.js';
import { Failure, useAction } from '../shell/use-action.js';
import { useLoaded } from '../shell/use-loaded.js';

interface Pages<Answer extends Page<unknown>> {
  /** The first page; null until it has come. */
  readonly first: Answer | null;
  readonly items: Answer['items'][number][];
  readonly loading: boolean;
  /** Any failure, and the button that fetches the next page. */
  readonly footer: ReactNode;
}

/** A listing that grows a page at a time. It starts again when `load` changes. */
export function usePages<Answer extends Page<unknown>>(
  load: (cursor?: string) => Promise<Answer>,
): Pages<Answer> {
  const { value: first, error } = useLoaded(useCallback(() => asVisitor(load), [load]));
  const [later, setLater] = useState<readonly Answer[]>([]);
  const pages = later[0] === first ? later : first === null ? [] : [first];
  const cursor = pages.at(-1)?.nextCursor ?? null;
  const action = useAction();
  const footer = (
    <>
      <Failure of={{ error: error ?? action.error }} />
      {cursor !== null && (
        <button
          type="button"
          className="button"
          disabled={action.busy}
          onClick={() => action.run(async () => setLater([...pages, await load(cursor)]))}
        >
          Show more
        </button>
      )}
    </>
  );
  return {
    first,
    items: pages.flatMap(({ items }) => items),
    loading: first === null && error === null,
    footer,
  };
}
