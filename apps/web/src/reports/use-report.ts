import type { Report, ReportProgress } from '@nertz/protocol';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { asVisitor, client } from '../shell/identity.js';

const POLL_MS = 1000;

export type ReportQuery = UseQueryResult<{ readonly report?: Report; readonly progress?: ReportProgress }>;

/** The report on a match or on one hand, and until it is built, how far the server has come. */
export const useReport = (matchId: string, hand?: number): ReportQuery =>
  useQuery({
    queryKey: ['report', matchId, hand],
    async queryFn({ signal }) {
      const path = `/v1/matches/${encodeURIComponent(matchId)}/analysis`;
      const response = await asVisitor(() => client.fetch('GET', path, { query: { hand }, signal }));
      const body: unknown = await response.json();
      return response.status === 202 ? { progress: body as ReportProgress } : { report: body as Report };
    },
    refetchInterval: ({ state }) =>
      state.status === 'success' && state.data?.progress !== undefined && POLL_MS,
    refetchIntervalInBackground: true,
  });
