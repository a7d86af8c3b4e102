import { DAILY_HANDS } from '@nertz/domain';
import type { Daily } from '@nertz/protocol';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { asVisitor, client, useIdentity } from '../shell/identity.js';

export const REFRESH_MS = 30_000;

/** The reader's standing on a day, by default today, without the list of the others. */
export const useDaily = (date?: string): UseQueryResult<Daily> =>
  useQuery({
    queryKey: ['daily', date, useIdentity()?.id],
    queryFn: () => asVisitor(() => client.getDaily({ date, limit: 1 })),
    refetchInterval: REFRESH_MS,
  });

/** Whether the day's replays and reports are open to the reader. */
export const seesCards = ({ closed, mine }: Daily): boolean => closed || mine?.handsPlayed === DAILY_HANDS;
