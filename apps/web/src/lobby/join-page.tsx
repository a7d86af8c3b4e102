import { type ReactNode, useCallback } from 'react';
import { Redirect } from 'wouter';
import { asPlayer, client } from '../identity/identity.js';
import { matchPath } from '../match/go-to-match.js';
import { Loading, MessagePage } from '../shell/page.js';
import { useLoaded } from '../shell/use-loaded.js';

/** An invite link: it takes a place, and goes on to the table. */
export function JoinPage({ code }: { readonly code: string }): ReactNode {
  const { value, error } = useLoaded(useCallback(() => asPlayer(() => client.takeSeat(code)), [code]));
  if (value !== null) return <Redirect to={matchPath(value.matchId)} replace />;
  if (error === null) return <Loading />;
  return (
    <MessagePage title="This invite did not work">
      {error} An invite works only while its table has an open place. If you have a place already, the table
      is on the first page.
    </MessagePage>
  );
}
