import type { ReactNode } from 'react';
import { clock } from '../charts/format.js';
import { useWait } from '../matches/use-wait.js';
import { dueAt, SEATING_MS, statusWords } from './status-words.js';
import type { LiveProps } from './with-tournament.js';

export function Status({ live }: LiveProps): ReactNode {
  const { tournament, standings, inTouch } = live;
  // A wait stops at 0, and the words need to know how long a round has been overdue.
  const untilDueMs = useWait(live, dueAt(tournament) + SEATING_MS) - SEATING_MS;
  const { headline, leftMs, detail } = statusWords(tournament, standings, untilDueMs);
  return (
    <div className="tournament-status">
      <p>
        <output>{headline}</output> {leftMs !== undefined && <span role="timer">{clock(leftMs)}</span>}
      </p>
      <output>{inTouch ? detail : 'Reconnecting… This may be out of date.'}</output>
    </div>
  );
}
