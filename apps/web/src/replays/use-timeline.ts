import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { asVisitor, client } from '../shell/identity.js';
import { Timeline } from './timeline.js';

export const useTimeline = (matchId: string): UseQueryResult<Timeline> =>
  useQuery({
    queryKey: ['replay', matchId],
    queryFn: async () => new Timeline(await asVisitor(() => client.getReplay(matchId))),
  });
