import './lobby.css';
import { dailyDateOf, isVacant, mayStartFrom, NO_HOST, playersOf } from '@nertz/domain';
import { type ReactNode, useState } from 'react';
import { Link, useLocation } from 'wouter';
import { clock } from '../charts/format.js';
import { NameForm } from '../players/name-form.js';
import { Failure } from '../shell/failure.js';
import { Loading, Page } from '../shell/page.js';
import { tournamentPathOf } from '../shell/paths.js';
import { useAction } from '../shell/use-action.js';
import { ConnectionBanner } from './connection-banner.js';
import { Invite } from './invite.js';
import { type LiveTableProps, ownPlayer, useIsHost, useMayEnd } from './live-table.js';
import { LobbyRules } from './lobby-rules.js';
import { SeatList } from './seat-list.js';
import { StartNow } from './start-now.js';
import { useDecliners } from './use-decliners.js';
import { useWait } from './use-wait.js';
import { WayOut } from './way-out.js';

export function Lobby({ table, snapshot }: LiveTableProps): ReactNode {
  const view = snapshot.predicted;
  const { matchId } = view;
  const me = ownPlayer(snapshot);
  const isHost = useIsHost(view);
  const action = useAction();
  const [, navigate] = useLocation();
  const players = playersOf(view);
  const vacancies = view.hostId !== NO_HOST && players.some(isVacant);
  const dealsInMs = useWait(table, view.dealsAt ?? Infinity);
  const decliners = useDecliners(table);
  const title = view.title ?? (view.origin.kind === 'pairing' ? 'Quick match' : 'Lobby');
  const tournament = tournamentPathOf(view);
  const mayEnd = useMayEnd(view);
  const [way, setWay] = useState<'resign' | 'end' | null>(null);
  const waitMs = useWait(table, isHost ? 0 : mayStartFrom(snapshot.view, me?.id ?? ''));
  const leave = async (): Promise<void> => {
    // Resigning would spend the day's only try.
    if (dailyDateOf(view) === null) await table.send({ type: 'resign' });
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
    <Page title={title} rules={view.rules}>
      <ConnectionBanner table={table} snapshot={snapshot} />
      <h1>{title}</h1>
      <div className={isHost ? 'two-columns lobby hosting' : 'two-columns lobby'}>
        <section className="panel stack">
          <h2>Seats</h2>
          <SeatList table={table} snapshot={snapshot} />
          <output className="muted">
            {me === null && 'You are watching. '}
            The cards are dealt when {vacancies && 'every place is taken and '}everyone is ready
            {dealsInMs < Infinity && `, or in ${clock(dealsInMs)}`}.
          </output>
          <output>{decliners.length > 0 && <b>{decliners.join(', ')} declined.</b>}</output>
          {!isHost && waitMs < Infinity && (
            <p className="muted">
              The host is not at the table. You may start without them{' '}
              {waitMs === 0 ? 'now' : `in ${clock(waitMs)}`}.
            </p>
          )}
          <div className="actions even">
            {me !== null && (
              <button
                type="button"
                className={me.ready ? 'button' : 'button primary'}
                // A double-click must not take back what its first click said.
                onClick={({ detail }) =>
                  detail < 2 && void table.send({ type: me.ready ? 'unready' : 'ready' })
                }
              >
                {me.ready ? 'I’m not ready' : 'I’m ready'}
              </button>
            )}
            {waitMs === 0 && <StartNow view={snapshot.view} action={action} />}
            {!isHost && me !== null && (
              <button
                type="button"
                className="button danger"
                onClick={() => (tournament === null ? action.run(leave) : setWay('resign'))}
              >
                Leave
              </button>
            )}
            {mayEnd && (
              <button type="button" className="button danger" onClick={() => setWay('end')}>
                {isHost ? 'Close table' : 'End'}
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
          <LobbyRules view={snapshot.view} />
          {tournament !== null && (
            <Link href={tournament} className="button">
              Standings
            </Link>
          )}
        </div>
      </div>
      {way !== null && (
        <WayOut
          table={table}
          snapshot={snapshot}
          way={way}
          onDone={() => navigate(tournament ?? '/', { replace: true })}
          onClose={() => setWay(null)}
        />
      )}
    </Page>
  );
}
