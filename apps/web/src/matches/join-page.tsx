import { NertzError } from '@nertz/client';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link, Redirect } from 'wouter';
import { asPlayer, client } from '../shell/identity.js';
import { FailedPage, Loading, MessagePage } from '../shell/page.js';
import { matchPath } from '../shell/paths.js';

const codeOf = (error: unknown): string | null => (error instanceof NertzError ? error.code : null);

/** A code stops working once its match is over, but whoever played can still follow their link. */
async function pastMatch(code: string): Promise<string | undefined> {
  const { items } = await client.listMatches({ playerId: 'me' });
  return items.find((match) => match.code === code.replace(/\W/g, '').toUpperCase())?.id;
}

async function accept(code: string): Promise<{ matchId: string; full: boolean }> {
  try {
    return { matchId: (await asPlayer(() => client.takeSeat(code))).matchId, full: false };
  } catch (error) {
    if (codeOf(error) === 'table_full') return { matchId: (await client.getMatch(code)).id, full: true };
    // The id of a match that is over, or that the reader has resigned from, still leads to its table.
    if (codeOf(error) === 'wrong_status' || codeOf(error) === 'not_seated')
      return { matchId: (await client.getMatch(code)).id, full: false };
    const matchId = codeOf(error) === 'not_found' ? await pastMatch(code) : undefined;
    if (matchId === undefined) throw error;
    return { matchId, full: false };
  }
}

/** An invite link: it takes a place, and goes on to the table. */
export function JoinPage({ code }: { readonly code: string }): ReactNode {
  const query = useQuery({ queryKey: ['invite', code], queryFn: () => accept(code) });
  const { data, error } = query;
  if (data?.full === false) return <Redirect to={matchPath(data.matchId)} replace />;
  if (data !== undefined) {
    const watch = (
      <Link href={matchPath(data.matchId)} replace className="button primary">
        Watch
      </Link>
    );
    return (
      <MessagePage title="Every place is taken" actions={watch}>
        You can watch, and sit down if the host opens a place between hands.
      </MessagePage>
    );
  }
  if (error === null) return <Loading />;
  switch (codeOf(error)) {
    case 'barred':
      return (
        <MessagePage title="You cannot join this table">
          The host removed you from it, so its invite no longer seats you.
        </MessagePage>
      );
    case 'not_found':
      return (
        <MessagePage title="This invite did not work">
          No table has this code. Check it, or ask for a new one: an invite works only until its match is
          over.
        </MessagePage>
      );
    default:
      return <FailedPage title="This invite did not work" of={query} />;
  }
}
