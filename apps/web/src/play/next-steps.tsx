import { isVacant, playersOf } from '@nertz/domain';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { Invite } from '../matches/invite.js';
import { type LiveTableProps, ownPlayer, useIsHost } from '../matches/live-table.js';
import { SeatList } from '../matches/seat-list.js';
import { Dialog } from '../shell/dialog.js';
import { asPlayer, client } from '../shell/identity.js';
import { goToPlay } from '../shell/paths.js';
import { Failure, useAction } from '../shell/use-action.js';
import { isolated } from '../table/seat-words.js';
import { StudyLinks } from './study-links.js';

/** The way on takes the focus, so that Enter is enough. */
const focus = (button: HTMLButtonElement | null): void => button?.focus({ preventScroll: true });

export const pauseWords = (isHost: boolean): string =>
  `${isHost ? 'You have' : 'The host has'} paused the match.`;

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
  return (
    <footer className="stack">
      {paused && <p className="muted">{pauseWords(isHost)}</p>}
      {!paused && waiting && names !== '' && <output className="muted">Waiting for {names}</output>}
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
        {isHost && (paused || (waiting && names !== '')) && (
          <button
            type="button"
            className="button"
            onClick={() =>
              action.run(() => (paused ? client.resumeMatch(matchId) : client.startMatch(matchId)))
            }
          >
            {paused ? 'Resume' : 'Deal now'}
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

export function AfterMatch({ snapshot }: LiveTableProps): ReactNode {
  const { view, rematchId, seat } = snapshot;
  const isHost = useIsHost(view);
  const action = useAction();
  const rematch = async (): Promise<void> => goToPlay(rematchId ?? (await client.rematch(view.matchId)).id);
  return (
    <footer className="stack">
      {!isHost && seat !== null && (
        <output className="muted">
          {rematchId === null ? 'The host can offer a rematch.' : 'The host offers a rematch.'}
        </output>
      )}
      <div className="actions">
        {(isHost || rematchId !== null) && (
          <button
            ref={focus}
            type="button"
            className="button primary"
            disabled={action.busy}
            onClick={() => action.run(rematch)}
          >
            {isHost || seat !== null ? 'Rematch' : 'Watch the rematch'}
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
