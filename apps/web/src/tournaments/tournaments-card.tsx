import type { Tournament, TournamentQuery } from '@nertz/protocol';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { Failure } from '../shell/failure.js';
import { asVisitor, client, useIdentity } from '../shell/identity.js';
import { hasEntered } from './progress.js';
import { TournamentList } from './tournament-list.js';

const REFRESH_MS = 30_000;
const PAGE_SIZE = 50;

const list = (query: Partial<TournamentQuery>): ReturnType<typeof client.tournaments.list> =>
  asVisitor(() => client.tournaments.list({ ...query, limit: PAGE_SIZE }));

async function withStatus(status: 'open' | 'running', ownId: string | undefined): Promise<Tournament[]> {
  const { items, nextCursor } = await list({ status });
  if (nextCursor === null || ownId === undefined) return items;
  // Newer public ones must not crowd out the reader's own.
  const own = await Promise.all([list({ status, playerId: ownId }), list({ status, organiserId: ownId })]);
  return [...items, ...own.flatMap((page) => page.items)];
}

async function notOver(ownId: string | undefined): Promise<Tournament[]> {
  const found = await Promise.all([withStatus('running', ownId), withStatus('open', ownId)]);
  const isOwn = (one: Tournament): number => Number(one.organiserId === ownId || hasEntered(one, ownId));
  return [...new Map(found.flat().map((one) => [one.id, one])).values()].sort(
    (one, other) => isOwn(other) - isOwn(one),
  );
}

/** The reader's own tournaments that are not over, and then the public ones. */
export function TournamentsCard(): ReactNode {
  const ownId = useIdentity()?.id;
  const listing = useQuery({
    queryKey: ['tournaments', ownId],
    queryFn: () => notOver(ownId),
    refetchInterval: REFRESH_MS,
  });
  return (
    <section className="panel stack">
      <h2>Tournaments</h2>
      {listing.data?.length === 0 && <p className="muted">One link seats a whole club, round after round.</p>}
      <Failure of={listing} />
      <TournamentList items={listing.data ?? []} />
      <Link href="/tournaments" className="button">
        Run a tournament
      </Link>
    </section>
  );
}
