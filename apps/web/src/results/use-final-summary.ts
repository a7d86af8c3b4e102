import type { MatchSummary } from '@nertz/protocol';
import { useQuery } from '@tanstack/react-query';
import { asVisitor, client } from '../shell/identity.js';

const RETRY_MS = 4000;

/** The summary of a match once it is over: first with its results, which are known at once, then with its ratings. */
export function useFinalSummary(
  matchId: string,
  over: boolean,
): { match: MatchSummary | undefined; error: Error | null } {
  const plain = useQuery({
    queryKey: ['final', matchId],
    queryFn: () => asVisitor(() => client.getMatch(matchId)),
    enabled: over,
    refetchInterval: ({ state }) => state.data === undefined && RETRY_MS,
  });
  const rated = useQuery({
    queryKey: ['final', matchId, 'ratings'],
    queryFn: () => asVisitor(() => client.getMatch(matchId, { ratings: true })),
    enabled: (plain.data?.results.length ?? 0) > 0,
    refetchInterval: ({ state }) => !state.data?.ratingChanges && RETRY_MS,
  });
  return { match: rated.data ?? plain.data, error: plain.error };
}
