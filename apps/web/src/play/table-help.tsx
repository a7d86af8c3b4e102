import { attendeesOf, itemAt } from '@nertz/domain';
import { type ReactNode, useEffect, useState } from 'react';
import { type LiveTableProps, useIsHost } from '../matches/live-table.js';
import { client } from '../shell/identity.js';
import { HowToPlay } from '../shell/page.js';

interface Props extends Pick<LiveTableProps, 'snapshot'> {
  readonly onClose: () => void;
}

/** How to play at this table. A hand that nobody else is playing waits for the reader. */
export function TableHelp({ snapshot: { view, seat, playerId }, onClose }: Props): ReactNode {
  const { matchId, rules } = view;
  const isHost = useIsHost(view);
  const alone =
    seat !== null && attendeesOf(view).every(({ id, kind }) => id === playerId && kind === 'human');
  const [pauses] = useState(isHost && alone && view.status === 'playing');
  useEffect(() => {
    if (!pauses) return undefined;
    // If either request fails, the table behind shows how things stand, and has its own Resume.
    const paused = client.pauseMatch(matchId);
    paused.catch(() => {});
    return () => void paused.then(() => client.resumeMatch(matchId)).catch(() => {});
  }, [pauses, matchId]);

  const handicap = seat === null ? null : itemAt(view.seats, seat).nertzPileSize;
  const handNote = view.status === 'playing' ? 'The hand goes on while you read.' : undefined;
  return (
    <HowToPlay
      rules={{ ...rules, nertzPileSize: handicap ?? rules.nertzPileSize }}
      note={pauses && view.status === 'paused' ? 'The match is paused while you read.' : handNote}
      onClose={onClose}
    />
  );
}
