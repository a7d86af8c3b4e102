import './tournaments.css';
import { NertzError } from '@nertz/client';
import type { ReactNode } from 'react';
import { FailedPage, Loading, MessagePage } from '../shell/page.js';
import { type LiveTournament, useTournament } from './use-tournament.js';

export interface LiveProps {
  readonly live: LiveTournament;
}

interface Props {
  readonly code: string;
  readonly children: (live: LiveTournament) => ReactNode;
}

/** Stands in for a page until its tournament has come. */
export function WithTournament({ code, children }: Props): ReactNode {
  const { live, request } = useTournament(code);
  if (live !== null) return children(live);
  if (request.error === null) return <Loading />;
  if (request.error instanceof NertzError && request.error.code === 'not_found')
    return (
      <MessagePage title="No such tournament">Check the link or the code with its organiser.</MessagePage>
    );
  return <FailedPage title="This tournament cannot be opened" of={request} />;
}
