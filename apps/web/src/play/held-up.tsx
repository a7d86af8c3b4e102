import { mayResumeFrom, placeOf } from '@nertz/domain';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { clock } from '../charts/format.js';
import { type LiveTableProps, useIsHost } from '../matches/live-table.js';
import { useWait } from '../matches/use-wait.js';
import { WayOut } from '../matches/way-out.js';
import { Failure } from '../shell/failure.js';
import { client } from '../shell/identity.js';
import { useAction } from '../shell/use-action.js';

const REFRESH_MS = 10_000;

/** The host's pause, and the way on for whoever may end it. */
export function HostsPause({ table, snapshot: { view, playerId } }: LiveTableProps): ReactNode {
  const action = useAction();
  const isHost = useIsHost(view);
  const waitMs = useWait(table, isHost ? 0 : mayResumeFrom(view, playerId ?? ''));
  const mayInTime = playerId !== null && view.waits.hostHeldPlace;
  return (
    <>
      <p className="muted">
        {isHost ? 'You have' : 'The host has'} paused the match.
        {waitMs > 0 &&
          mayInTime &&
          (waitMs === Infinity
            ? ' You may resume once it has lasted two minutes and the other players are here.'
            : ` You may resume in ${clock(waitMs)}.`)}
      </p>
      {waitMs === 0 && (
        <button
          type="button"
          className="button primary"
          onClick={() => action.run(() => client.resumeMatch(view.matchId))}
        >
          Resume
        </button>
      )}
      <Failure of={action} />
    </>
  );
}

/** Tells a player whom the host is holding up when they can leave at no cost. The server is the judge of that. */
export function FreeExit({ table, snapshot }: LiveTableProps): ReactNode {
  const { view, playerId, seat } = snapshot;
  const [asked, setAsked] = useState(false);
  const heldUp =
    view.waits.heldUpSince !== null &&
    playerId !== null &&
    playerId !== view.hostId &&
    placeOf(view, view.hostId)?.seat !== seat;
  const mayResume = useWait(table, mayResumeFrom(view, playerId ?? '')) === 0;
  const { data: stakes } = useQuery({
    queryKey: ['free-exit', view.matchId, view.waits.heldUpSince, mayResume],
    queryFn: () => client.getStakes(view.matchId),
    enabled: heldUp,
    refetchInterval: REFRESH_MS,
  });
  if (!heldUp) return null;
  const close = (): void => setAsked(false);
  return (
    <>
      <p className="muted">
        {stakes?.resign?.outcome === 'void' ? (
          <>
            You have waited long enough to{' '}
            <button type="button" className="link" onClick={() => setAsked(true)}>
              leave at no cost
            </button>
            .
          </>
        ) : (
          <small>Once you have been held up for two minutes, you can resign at no cost.</small>
        )}
      </p>
      {asked && <WayOut table={table} snapshot={snapshot} way="resign" onDone={close} onClose={close} />}
    </>
  );
}
