import type { RequestOptions } from '@nertz/client';
import type { ReportProgress } from '@nertz/protocol';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { asVisitor, client } from '../shell/identity.js';

const POLL_MS = 1000;

export type BuiltQuery<Report> = UseQueryResult<{
  readonly report?: Report;
  readonly progress?: ReportProgress;
}>;

/** What a route builds when it is first asked, and until then, how far the server has come. */
export const useBuilt = <Report>(path: string, query?: RequestOptions['query']): BuiltQuery<Report> =>
  useQuery({
    queryKey: ['built', path, query],
    async queryFn({ signal }) {
      const response = await asVisitor(() => client.fetch('GET', path, { query, signal }));
      const body: unknown = await response.json();
      return response.status === 202 ? { progress: body as ReportProgress } : { report: body as Report };
    },
    refetchInterval: ({ state }) =>
      state.status === 'success' && state.data?.progress !== undefined && POLL_MS,
    refetchIntervalInBackground: true,
  });
