import type { Page } from '@nertz/protocol';
import type { UseInfiniteQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Failure } from './failure.js';

/** How `useInfiniteQuery` follows any of the API's listings. */
export const byCursor = {
  initialPageParam: undefined as string | undefined,
  getNextPageParam: ({ nextCursor }: Page<unknown>) => nextCursor,
};

/** Any failure of a listing, and the button that fetches its next page. */
export function ShowMore({ of: listing }: { readonly of: UseInfiniteQueryResult }): ReactNode {
  return (
    <>
      {!listing.isFetching && <Failure of={listing} />}
      {listing.hasNextPage && (
        <button
          type="button"
          className="button"
          disabled={listing.isFetching}
          onClick={() => void listing.fetchNextPage()}
        >
          Show more
        </button>
      )}
    </>
  );
}
