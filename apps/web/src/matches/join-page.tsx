import { NertzError } from '@nertz/client';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Redirect } from 'wouter';
import { asPlayer, client } from '../shell/identity.js';
import { Loading, MessagePage } from '../shell/page.js';
import { matchPath } from '../shell/paths.js';

/** A code stops working once its match is over, but whoever played can still follow their link. */
async function accept(code: string): Promise<string> {
  try {
    return (await asPlayer(() => client.takeSeat(code))).matchId;
  } catch (error) {
    if (client.token === undefined) throw error;
    const { items } = await client.listMatches({ playerId: (await client.me()).id });
    const held = items.find((match) => match.code === code.toUpperCase());
    if (held === undefined) throw error;
    return held.id;
  }
}

/** An invite link: it takes a place, and goes on to the table. */
export function JoinPage({ code }: { readonly code: string }): ReactNode {
  const { data: matchId, error } = useQuery({ queryKey: ['invite', code], queryFn: () => accept(code) });
  if (matchId !== undefined) return <Redirect to={matchPath(matchId)} replace />;
  if (error === null) return <Loading />;
  if (error instanceof NertzError && error.code === 'barred') {
    return (
      <MessagePage title="You cannot join this table">
        The host removed you from it, so its invite no longer seats you.
      </MessagePage>
    );
  }
  return (
    <MessagePage title="This invite did not work">
      {error.message} An invite works only while its table has an open place.
    </MessagePage>
  );
}
