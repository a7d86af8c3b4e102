import { isVacant, mayStartFrom, placeOf, playersOf } from '@nertz/domain';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { clock } from '../charts/format.js';
import { Invite } from '../matches/invite.js';
import { type LiveTableProps, ownPlayer, useIsHost } from '../matches/live-table.js';
import { SeatList } from '../matches/seat-list.js';
import { useWait } from '../matches/use-wait.js';
import { Dialog } from '../shell/dialog.js';
import { Failure } from '../shell/failure.js';
import { asPlayer, client, useIdentity } from '../shell/identity.js';
import { goToPlay } from '../shell/paths.js';
import { useAction } from '../shell/use-action.js';
import { isolated } from '../table/seat-words.js';
import { FreeExit, HostsPause } from './held-up.js';
import { StudyLinks } from './study-links.js';

/** The way on takes the focus, so that Enter is enough. */
const focus = (button: HTMLButtonElement | null): void => button?.focus({ preventScroll: true });

export function BeforeNextHand({ table, snapshot }: LiveTableProps): ReactNode {
  const view = snapshot.predicted;
  const { matchId } = view;
  const me = ownPlayer(snapshot);
  const isHost = useIsHost(view);
  const action = useAction();
  const [seating, setSeating] = useState(false);
  const awaited = playersOf(view).filter((player) => isVacant(player) || (player.present && !player.ready));
  const names = awaited.map(({ name }) => isolated(name ?? 'an open place')).join(', ');
  const paused = view.pausedBy === 'host';
  const waiting = me === null || me.ready;
  const heldByOthers = !paused && waiting && names !== '';
  // Nobody can deal to an open place, but the host is told so and can fill it.
  const dealFrom = awaited.some(isVacant) ? Infinity : mayStartFrom(snapshot.view, me?.id ?? '');
  const waitMs = useWait(table, isHost ? 0 : dealFrom);
  return (
    <footer className="stack">
      {paused && <HostsPause table={table} snapshot={snapshot} />}
      {heldByOthers && <output className="muted">Waiting for {names}</output>}
      {heldByOthers && waitMs > 0 && waitMs < Infinity && (
        <p>
          <small>You may deal without waiting in {clock(waitMs)}.</small>
        </p>
      )}
      <FreeExit table={table} snapshot={snapshot} />
      <div className="actions">
        {!waiting && (
          <button
            ref={focus}
            type="button"
            className="button primary"
            onClick={() => void table.send({ type: 'ready' })}
          >
            Next hand
          </button>
        )}
        {me === null && awaited.some(({ kind }) => kind === 'open') && (
          <button
            type="button"
            className="button primary"
            onClick={() => action.run(() => asPlayer(() => client.takeSeat(matchId)))}
          >
            Take the open place
          </button>
        )}
        {heldByOthers && waitMs === 0 && (
          <button
            type="button"
            className="button"
            onClick={() => action.run(() => client.startMatch(matchId))}
          >
            Deal now
          </button>
        )}
        <StudyLinks view={view} />
        {isHost && (
          <button type="button" className="button" onClick={() => setSeating(true)}>
            Seats
          </button>
        )}
      </div>
      <Failure of={action} />
      {seating && (
        <Dialog title="Seats" wide onClose={() => setSeating(false)}>
          <div className="stack">
            <SeatList table={table} snapshot={snapshot} />
            {awaited.some(isVacant) && <Invite matchId={matchId} />}
          </div>
        </Dialog>
      )}
    </footer>
  );
}

interface AfterMatchProps extends Pick<LiveTableProps, 'snapshot'> {
  /** The reader has a result in this match, even if they did not stay to its end. */
  readonly played: boolean;
}

export function AfterMatch({ snapshot, played }: AfterMatchProps): ReactNode {
  const { view, rematchId, seat } = snapshot;
  const mayAsk = useIsHost(view) || played || seat !== null;
  const place = placeOf(view, useIdentity()?.id ?? '');
  const action = useAction();
  async function rematch(): Promise<void> {
    const id = rematchId ?? (await client.rematch(view.matchId)).id;
    // No place is kept for someone who left. They take an open one, or else watch.
    if (played && (place === null || place.player.resigned)) await client.takeSeat(id).catch(() => {});
    goToPlay(id);
  }
  return (
    <footer className="stack">
      {mayAsk && rematchId !== null && <output className="muted">A rematch is waiting.</output>}
      <div className="actions">
        {(mayAsk || rematchId !== null) && (
          <button
            ref={focus}
            type="button"
            className="button primary"
            disabled={action.busy}
            onClick={() => action.run(rematch)}
          >
            {mayAsk ? 'Rematch' : 'Watch the rematch'}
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
