import './lobby.css';
import type { MatchChanges } from '@nertz/client';
import { isVacant, MIN_SEATS, playersOf } from '@nertz/domain';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { NameForm } from '../players/name-form.js';
import { Dialog } from '../shell/dialog.js';
import { Toggle } from '../shell/fields.js';
import { client } from '../shell/identity.js';
import { Loading, Page } from '../shell/page.js';
import { Failure, useAction } from '../shell/use-action.js';
import { ConnectionBanner } from './connection-banner.js';
import { HouseRules, RulesInWords, TargetChoice } from './house-rules.js';
import { Invite } from './invite.js';
import { type LiveTableProps, ownPlayer, useIsHost } from './live-table.js';
import { SeatList } from './seat-list.js';

function Settings({ snapshot: { view } }: Pick<LiveTableProps, 'snapshot'>): ReactNode {
  const action = useAction();
  const [editing, setEditing] = useState(false);
  const isHost = useIsHost(view);
  const edit = (changes: MatchChanges): void => action.run(() => client.editMatch(view.matchId, changes));
  return (
    <section className="panel stack">
      <h2>Rules</h2>
      <RulesInWords rules={view.rules} />
      {isHost && (
        <>
          <TargetChoice rules={view.rules} onChange={(rules) => edit({ rules })} />
          <button type="button" className="button" onClick={() => setEditing(true)}>
            House rules
          </button>
          <Toggle
            label="List this table"
            note="Anyone on this server can find it, join and watch."
            checked={view.visibility === 'public'}
            onChange={(on) => edit({ visibility: on ? 'public' : 'unlisted' })}
          />
          <Failure of={action} />
        </>
      )}
      {editing && (
        <Dialog title="House rules" onClose={() => setEditing(false)}>
          <HouseRules rules={view.rules} onChange={(rules) => edit({ rules })} />
        </Dialog>
      )}
    </section>
  );
}

export function Lobby({ table, snapshot }: LiveTableProps): ReactNode {
  const view = snapshot.predicted;
  const { matchId } = view;
  const me = ownPlayer(snapshot);
  const isHost = useIsHost(view);
  const action = useAction();
  const [, navigate] = useLocation();
  const players = playersOf(view);
  const vacancies = players.some(isVacant);
  const taken = view.seats.filter((seat) => !seat.players.every(isVacant)).length;
  const leave = async (): Promise<void> => {
    await (isHost ? client.endMatch(matchId) : table.send({ type: 'resign' }));
    navigate('/');
  };
  // Alone with bots and ready, the deal is on its way.
  if (
    me?.ready &&
    snapshot.status === 'connected' &&
    players.every((player) => player === me || player.bot !== null)
  )
    return <Loading />;
  return (
    <Page title={view.title ?? 'Lobby'}>
      <ConnectionBanner table={table} snapshot={snapshot} />
      <h1>{view.title ?? 'Lobby'}</h1>
      <div className={isHost ? 'two-columns lobby hosting' : 'two-columns lobby'}>
        <section className="panel stack">
          <h2>Seats</h2>
          <SeatList table={table} snapshot={snapshot} />
          <output className="muted">
            {me === null && 'You are watching. '}
            The cards are dealt when {vacancies && 'every place is taken and '}everyone is ready.
          </output>
          <div className="actions even">
            {me !== null && (
              <button
                type="button"
                className="button primary"
                disabled={me.ready}
                onClick={() => void table.send({ type: 'ready' })}
              >
                {me.ready ? 'Waiting for the others' : 'I’m ready'}
              </button>
            )}
            {isHost && (
              <button
                type="button"
                className="button"
                disabled={taken < MIN_SEATS}
                onClick={() => action.run(() => client.startMatch(matchId))}
              >
                Start now
              </button>
            )}
            {(isHost || me !== null) && (
              <button type="button" className="button danger" onClick={() => action.run(leave)}>
                {isHost ? 'Close table' : 'Leave'}
              </button>
            )}
          </div>
          <Failure of={action} />
          {me !== null && <NameForm />}
        </section>
        <div className="stack">
          {vacancies && (
            <section className="panel stack invite-panel">
              <h2>Invite friends</h2>
              <Invite matchId={matchId} />
            </section>
          )}
          <Settings snapshot={snapshot} />
        </div>
      </div>
    </Page>
  );
}
