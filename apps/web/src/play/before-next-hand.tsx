import { isVacant, mayStartFrom, playersOf, type PlayerView, type View } from '@nertz/domain';
import { type ReactNode, useState } from 'react';
import { clock } from '../charts/format.js';
import { Invite } from '../matches/invite.js';
import { type LiveTableProps, ownPlayer, useIsHost } from '../matches/live-table.js';
import { SeatList } from '../matches/seat-list.js';
import { useWait } from '../matches/use-wait.js';
import { NameForm } from '../players/name-form.js';
import { Dialog } from '../shell/dialog.js';
import { Failure } from '../shell/failure.js';
import { isGuestName } from '../shell/guest-name.js';
import { asPlayer, client, useIdentity } from '../shell/identity.js';
import { useAction } from '../shell/use-action.js';
import { isolated } from '../table/seat-words.js';
import { FreeExit, HostsPause } from './held-up.js';
import { StudyLinks } from './study-links.js';

/** Those for whom the next deal waits. If nobody here holds it up, then a latecomer who is on their way does. */
function awaitedIn(view: View): PlayerView[] {
  const unready = playersOf(view).filter((player) => isVacant(player) || !player.ready);
  const here = unready.filter((player) => isVacant(player) || player.present);
  return here.length > 0 ? here : unready.filter(({ standIn, resigned }) => !standIn && !resigned);
}

interface Props extends LiveTableProps {
  /** This page has not seen its reader play a hand. */
  readonly cameLate: boolean;
}

export function BeforeNextHand({ table, snapshot, cameLate }: Props): ReactNode {
  const view = snapshot.predicted;
  const { matchId } = view;
  const me = ownPlayer(snapshot);
  const isHost = useIsHost(view);
  const action = useAction();
  const [seating, setSeating] = useState(false);
  // A latecomer has seen no lobby in which to give a name.
  const ownName = useIdentity()?.name;
  const [asksName] = useState(cameLate && (ownName === undefined || isGuestName(ownName)));
  const awaited = awaitedIn(view);
  const names = awaited.map(({ name }) => isolated(name ?? 'an open place')).join(', ');
  const paused = view.pausedBy === 'host';
  const waiting = me === null || me.ready;
  const heldByOthers = !paused && waiting && names !== '';
  // Nobody can deal to an open place, but the host is told so and can fill it.
  const dealFrom = awaited.some(isVacant) ? Infinity : mayStartFrom(snapshot.view, me?.id ?? '');
  const waitMs = useWait(table, isHost ? 0 : dealFrom);
  const { nextHandMs } = view.rules;
  const timed = nextHandMs !== null && view.status === 'between' && awaited.every(({ present }) => present);
  const dealsInMs = useWait(table, timed ? (view.waits.handEndedAt ?? Infinity) + nextHandMs : Infinity);
  return (
    <footer className="stack">
      {paused && <HostsPause table={table} snapshot={snapshot} />}
      {heldByOthers && <output className="muted">Waiting for {names}</output>}
      {heldByOthers && waitMs > 0 && waitMs < dealsInMs && (
        <p>
          <small>You may deal without waiting in {clock(waitMs)}.</small>
        </p>
      )}
      {dealsInMs < Infinity && <p className="muted">The next hand is dealt in {clock(dealsInMs)}.</p>}
      <FreeExit table={table} snapshot={snapshot} />
      {asksName && me !== null && <NameForm />}
      <div className="actions">
        {!waiting && (
          <button type="button" className="button primary" onClick={() => void table.send({ type: 'ready' })}>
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
