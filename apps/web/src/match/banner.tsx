import { isOver } from '@nertz/domain';
import type { ReactNode } from 'react';
import { type AtTable, ownPlayer } from './at-table.js';

/** Says so while the player is not really at the table. */
export function Banner({ table, snapshot }: AtTable): ReactNode {
  const { status, view } = snapshot;
  if (status === 'reconnecting') {
    return (
      <div className="banner" role="alert">
        Reconnecting…{snapshot.seat !== null && ' Your seat is kept.'}
      </div>
    );
  }
  const player = ownPlayer(snapshot);
  // Presence comes a moment after a join; only a stand-in or a pause shows that the player was marked away.
  const away =
    player?.present === false &&
    (player.standIn || view.pausedBy === 'empty' || view.rules.standIn === 'none');
  if (!away || isOver(view) || view.status === 'lobby') return null;
  return (
    <div className="banner" role="alert">
      {player.standIn ? 'A bot is playing for you.' : 'You are marked as away.'}
      <button type="button" className="button small" onClick={() => void table.send({ type: 'ready' })}>
        I’m back
      </button>
    </div>
  );
}
