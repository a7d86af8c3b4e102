import { dailyDateOf, isOver, placeOf } from '@nertz/domain';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { AfterDaily } from '../daily/after-daily.js';
import { findMatch } from '../inbox/own-inbox.js';
import { type LiveTableProps, useIsHost } from '../matches/live-table.js';
import { Failure } from '../shell/failure.js';
import { asVisitor, client, useIdentity } from '../shell/identity.js';
import { goToPlay, tournamentPathOf } from '../shell/paths.js';
import { useAction } from '../shell/use-action.js';
import { StudyLinks } from './study-links.js';

const REFRESH_MS = 4000;

/** A rematch that is closed before its first deal counts as none. */
function useRematch(rematchId: string | null): 'none' | 'waiting' | 'mine' | 'others' {
  const ownId = useIdentity()?.id;
  const { data: next } = useQuery({
    queryKey: ['rematch', rematchId],
    queryFn: () => asVisitor(() => client.getMatch(rematchId ?? '')),
    enabled: rematchId !== null,
    refetchInterval: ({ state }) => (state.data?.status ?? 'lobby') === 'lobby' && REFRESH_MS,
  });
  if (rematchId === null || (next?.hand === 0 && isOver(next))) return 'none';
  if (next === undefined || next.hand === 0) return 'waiting';
  return next.seats.some(({ players }) => players.some(({ id }) => id === ownId)) ? 'mine' : 'others';
}

const NEWS = {
  none: null,
  waiting: 'A rematch is waiting.',
  mine: 'The rematch has begun.',
  others: 'The rematch has begun without you.',
} as const;

interface Props extends Pick<LiveTableProps, 'snapshot'> {
  /** The reader has a result in this match, even if they did not stay to its end. */
  readonly played: boolean;
}

export function AfterMatch({ snapshot, played }: Props): ReactNode {
  const { view, rematchId, seat } = snapshot;
  const mayAsk = useIsHost(view) || played || seat !== null;
  const place = placeOf(view, useIdentity()?.id ?? '');
  const rematch = useRematch(rematchId);
  const action = useAction();
  const paired = mayAsk && view.origin.kind === 'pairing';
  const watches = !mayAsk || rematch === 'others';

  async function goOn(): Promise<void> {
    if (watches && rematchId !== null) return goToPlay(rematchId);
    const { id } = await client.rematch(view.matchId);
    // No place is kept for someone who left. They take an open one, or else watch.
    if (played && (place === null || place.player.resigned)) await client.takeSeat(id).catch(() => {});
    goToPlay(id);
  }

  const date = dailyDateOf(view);
  if (date !== null) {
    return (
      <AfterDaily date={date} matchId={view.matchId}>
        <StudyLinks view={view} />
      </AfterDaily>
    );
  }
  const tournament = tournamentPathOf(view);
  if (tournament !== null) {
    return (
      <footer className="stack">
        <div className="actions">
          <Link href={tournament} className="button primary">
            Standings
          </Link>
          <StudyLinks view={view} />
        </div>
      </footer>
    );
  }
  return (
    <footer className="stack">
      {mayAsk && rematch !== 'none' && <output className="muted">{NEWS[rematch]}</output>}
      <div className="actions">
        {paired && (
          <Link href="/" className="button primary" onClick={() => action.run(findMatch)}>
            Next match
          </Link>
        )}
        {(mayAsk || rematch !== 'none') && (
          <button
            type="button"
            className={paired ? 'button' : 'button primary'}
            disabled={action.busy}
            onClick={() => action.run(goOn)}
          >
            {watches ? 'Watch the rematch' : 'Rematch'}
          </button>
        )}
        <StudyLinks view={view} />
        <Link href="/" className="button">
          First page
        </Link>
      </div>
      <Failure of={action} />
    </footer>
  );
}
