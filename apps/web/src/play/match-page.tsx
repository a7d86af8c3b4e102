import type { LiveTable } from '@nertz/client';
import { isOver, placeOf } from '@nertz/domain';
import { type ReactNode, useEffect, useState, useSyncExternalStore } from 'react';
import { Link } from 'wouter';
import { stopSeeking } from '../inbox/own-inbox.js';
import { useNoRedirect } from '../inbox/round-redirect.js';
import { Lobby } from '../matches/lobby.js';
import { Dialog } from '../shell/dialog.js';
import { useIdentity } from '../shell/identity.js';
import { Loading, MessagePage } from '../shell/page.js';
import { takeReadiness, tournamentPathOf } from '../shell/paths.js';
import { TableScreen } from './table-screen.js';
import { useLiveTable } from './use-live-table.js';

const retryButton = (label: string, onClick: () => void): ReactNode => (
  <button type="button" className="button primary" onClick={onClick}>
    {label}
  </button>
);

function JoinedMatch({
  table,
  reopen,
  onRemoved,
}: {
  readonly table: LiveTable;
  readonly reopen: () => void;
  readonly onRemoved: (words: string) => void;
}): ReactNode {
  const snapshot = useSyncExternalStore(table.subscribe, table.snapshot);
  const { view, playerId, closure } = snapshot;
  const ownId = useIdentity()?.id ?? '';
  const place = placeOf(view, ownId);
  const unclaimed = playerId === null && place !== null && !place.player.resigned && !isOver(view);
  const removed = closure?.reason === 'removed';
  const isHost = ownId === view.hostId;
  const inLobby = view.hand === 0;
  useEffect(() => {
    if (!removed || isHost) return;
    onRemoved(
      inLobby ? 'The host removed you from this table.' : 'The host gave your place to someone else.',
    );
  }, [removed, isHost, inLobby, onRemoved]);
  useEffect(() => {
    // Someone who loses their place stays to watch, and a watcher who is given one plays it.
    if (removed) reopen();
    else if (unclaimed) table.rejoin().catch(() => {});
  }, [table, reopen, removed, unclaimed]);
  useEffect(() => {
    if (takeReadiness() && table.view.status === 'lobby') void table.send({ type: 'ready' });
  }, [table]);

  const seated = playerId !== null && !isOver(view);
  useEffect(() => {
    // Nobody wants to be called away from one table to another.
    if (seated) stopSeeking();
  }, [seated]);
  useNoRedirect(seated && closure === null && view.hand > 0 && view.result === null);

  if (removed) return <Loading />;
  // A result needs no connection, so it stays on show in any number of tabs.
  const displaced = closure?.reason === 'displaced';
  if (displaced && !isOver(view)) {
    return (
      <MessagePage title="You are playing elsewhere" actions={retryButton('Play here', reopen)}>
        This match is open in another tab or on another device.
      </MessagePage>
    );
  }
  if (closure !== null && !displaced) {
    return (
      <MessagePage title="The table closed" actions={retryButton('Try again', reopen)}>
        {closure.message}
      </MessagePage>
    );
  }
  // A finished match is joined as a watcher, but its result is still told from the player's own seat.
  const seat = snapshot.seat ?? (isOver(view) ? (place?.seat ?? null) : null);
  if (view.hand > 0) return <TableScreen table={table} snapshot={{ ...snapshot, seat }} />;
  if (!isOver(view)) return <Lobby table={table} snapshot={snapshot} />;
  const tournament = tournamentPathOf(view);
  const standings = tournament !== null && (
    <Link href={tournament} className="button primary">
      Standings
    </Link>
  );
  return (
    <MessagePage title="This table has closed" actions={standings}>
      No hand was dealt.
    </MessagePage>
  );
}

export function MatchPage({ matchId }: { readonly matchId: string }): ReactNode {
  const { table, error, reopen } = useLiveTable(matchId);
  const [removal, setRemoval] = useState<string | null>(null);
  // The page may have been reloaded in the middle of a hand.
  useNoRedirect(table === null && error === null);
  if (error !== null) {
    return (
      <MessagePage title="This table cannot be opened" actions={retryButton('Try again', reopen)}>
        {error}
      </MessagePage>
    );
  }
  if (table === null) return <Loading />;
  return (
    <>
      <JoinedMatch table={table} reopen={reopen} onRemoved={setRemoval} />
      {removal !== null && (
        <Dialog title="You have lost your place" firm onClose={() => setRemoval(null)}>
          <div className="stack">
            <p>{removal}</p>
            <div className="actions even">
              <button type="button" className="button" onClick={() => setRemoval(null)}>
                Stay and watch
              </button>
              <Link href="/" className="button primary">
                First page
              </Link>
            </div>
          </div>
        </Dialog>
      )}
    </>
  );
}
