import type { FollowedTournament } from '@nertz/client';
import type { Tournament, TournamentStanding } from '@nertz/protocol';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useState, useSyncExternalStore } from 'react';
import type { Fallible } from '../shell/failure.js';
import { asVisitor, client, useIdentity } from '../shell/identity.js';

export interface LiveTournament {
  readonly tournament: Tournament;
  readonly standings: readonly TournamentStanding[];
  /** The server's clock. */
  readonly now: () => number;
  readonly inTouch: boolean;
  /** Shows the answer to a change at once. The socket may take half a second to say the same. */
  readonly show: (changed: Tournament) => void;
}

const unsubscribed = () => (): void => {};

/** Follows a tournament for as long as the component is mounted. Until it has come, `live` is null. */
export function useTournament(idOrCode: string): { live: LiveTournament | null; request: Fallible } {
  const token = useIdentity()?.token;
  const lookup = useQuery({
    queryKey: ['tournament', idOrCode],
    queryFn: () => asVisitor(() => client.tournaments.get(idOrCode)),
  });
  const { data: found, dataUpdatedAt: foundAt } = lookup;
  const [followed, setFollowed] = useState<FollowedTournament | null>(null);
  const [error, setError] = useState<Error | null>(null);
  const [answer, show] = useState<Tournament | null>(null);
  useEffect(() => {
    if (found === undefined) return undefined;
    const stop = new AbortController();
    const following = client.tournaments.follow(found.id, { signal: stop.signal });
    // What was on show stays until this socket has something to replace it with.
    following.subscribe(() => {
      if (following.snapshot().status !== 'connected') return;
      setFollowed(following);
      setError(null);
    });
    void following.closed.then(({ message }) => stop.signal.aborted || setError(new Error(message)));
    return () => stop.abort();
    // oxlint-disable-next-line react-hooks/exhaustive-deps -- A socket is opened afresh on a retry, and with a new token.
  }, [found, foundAt, token]);
  const snapshot = useSyncExternalStore(followed?.subscribe ?? unsubscribed, () => followed?.snapshot());

  const request = { error: lookup.error ?? error, refetch: lookup.refetch, isFetching: lookup.isFetching };
  if (followed === null || !snapshot?.tournament || request.error !== null) return { live: null, request };
  const { tournament, standings, status } = snapshot;
  return {
    live: {
      tournament: answer !== null && answer.seq > tournament.seq ? answer : tournament,
      standings,
      now: () => followed.now(),
      inTouch: status !== 'reconnecting',
      show,
    },
    request,
  };
}
