import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { asVisitor, client } from '../shell/identity.js';
import { Reel } from './reel.js';

export const useReel = (matchId: string): UseQueryResult<Reel> =>
  useQuery({
    queryKey: ['replay', matchId],
    queryFn: async () => new Reel(await asVisitor(() => client.getReplay(matchId))),
  });
