import './banner.css';
import { isOver } from '@nertz/domain';
import type { ReactNode } from 'react';
import { useElapsed } from '../shell/use-elapsed.js';
import { type LiveTableProps, ownPlayer } from './live-table.js';
import { useLink } from './use-link.js';

/** A player who has just joined is absent until their arrival has had its turn in the table's queue. */
const ARRIVAL_MS = 1500;

/** Says so while the player is not really at the table. */
export function ConnectionBanner({ table, snapshot }: LiveTableProps): ReactNode {
  const { stalled, seat, view } = snapshot;
  const { inTouch, takesMoves } = useLink(snapshot);
  const player = ownPlayer(snapshot);
  const away = useElapsed(ARRIVAL_MS, inTouch && player !== null && !player.present && !isOver(view));
  if (!inTouch) {
    const moves = takesMoves ? 'Your moves may not count.' : 'Your cards wait until you are back.';
    return (
      <div className="banner" role="alert">
        {stalled ? 'The server is not answering.' : 'Reconnecting…'}{' '}
        {seat !== null && !isOver(view) && (view.status === 'playing' ? moves : 'Your seat is kept.')}
      </div>
    );
  }
  if (!away) return null;
  return (
    <div className="banner" role="alert">
      {player?.standIn ? 'A bot is playing for you.' : 'You are marked as away.'}
      <button type="button" className="button small" onClick={() => void table.send({ type: 'ready' })}>
        I’m back
      </button>
    </div>
  );
}
