import { NertzError } from '@nertz/client';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link, Redirect } from 'wouter';
import { asPlayer, client } from '../shell/identity.js';
import { FailedPage, Loading, MessagePage } from '../shell/page.js';
import { matchPath, tournamentPath } from '../shell/paths.js';

const codeOf = (error: unknown): string | null => (error instanceof NertzError ? error.code : null);

/** A code stops working once its match is over, but whoever played can still follow their link. */
async function pastMatch(code: string): Promise<string | undefined> {
  const { items } = await client.listMatches({ playerId: 'me' });
  return items.find((match) => match.code === code.replace(/\W/g, '').toUpperCase())?.id;
}

/** A tournament's code looks like a table's, and is typed into the same field. */
async function isTournament(code: string): Promise<boolean> {
  try {
    await client.tournaments.get(code);
    return true;
  } catch (error) {
    if (codeOf(error) === 'not_found') return false;
    throw error;
  }
}

async function accept(code: string): Promise<{ path: string; full: boolean }> {
  try {
    return { path: matchPath((await asPlayer(() => client.takeSeat(code))).matchId), full: false };
  } catch (error) {
    if (codeOf(error) === 'table_full')
      return { path: matchPath((await client.getMatch(code)).id), full: true };
    // The id of a match that is over, or that the reader has resigned from, still leads to its table.
    if (codeOf(error) === 'wrong_status' || codeOf(error) === 'not_seated')
      return { path: matchPath((await client.getMatch(code)).id), full: false };
    if (codeOf(error) !== 'not_found') throw error;
    if (await isTournament(code)) return { path: tournamentPath(code), full: false };
    const matchId = await pastMatch(code);
    if (matchId === undefined) throw error;
    return { path: matchPath(matchId), full: false };
  }
}

/** An invite link: it takes a place, and goes on to the table. */
export function JoinPage({ code }: { readonly code: string }): ReactNode {
  const query = useQuery({ queryKey: ['invite', code], queryFn: () => accept(code) });
  const { data, error } = query;
  if (data?.full === false) return <Redirect to={data.path} replace />;
  if (data !== undefined) {
    const watch = (
      <Link href={data.path} replace className="button primary">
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
          No table or tournament has this code. Check it, or ask for a new one: an invite works only until its
          match is over.
        </MessagePage>
      );
    default:
      return <FailedPage title="This invite did not work" of={query} />;
  }
}
