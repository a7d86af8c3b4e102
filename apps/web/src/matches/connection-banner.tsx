import { isOver } from '@nertz/domain';
import { type ReactNode, useEffect, useState } from 'react';
import { type LiveTableProps, ownPlayer } from './live-table.js';

/** A player who has just joined is absent until their arrival has had its turn in the table's queue. */
const ARRIVAL_MS = 1500;

function Away({
  standIn,
  onReturn,
}: {
  readonly standIn: boolean;
  readonly onReturn: () => void;
}): ReactNode {
  const [sure, setSure] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSure(true), ARRIVAL_MS);
    return () => clearTimeout(timer);
  }, []);
  if (!sure) return null;
  return (
    <div className="banner" role="alert">
      {standIn ? 'A bot is playing for you.' : 'You are marked as away.'}
      <button type="button" className="button small" onClick={onReturn}>
        I’m back
      </button>
    </div>
  );
}

/** Says so while the player is not really at the table. */
export function ConnectionBanner({ table, snapshot }: LiveTableProps): ReactNode {
  const { status, view } = snapshot;
  if (status === 'reconnecting') {
    return (
      <div className="banner" role="alert">
        Reconnecting…{snapshot.seat !== null && ' Your seat is kept.'}
      </div>
    );
  }
  const player = ownPlayer(snapshot);
  if (player === null || player.present || isOver(view)) return null;
  return <Away standIn={player.standIn} onReturn={() => void table.send({ type: 'ready' })} />;
}
