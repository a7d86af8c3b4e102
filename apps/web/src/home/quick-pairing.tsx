import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { findMatch, stopSeeking, useInbox } from '../inbox/own-inbox.js';
import { Failure } from '../shell/failure.js';
import { client } from '../shell/identity.js';
import { useAction } from '../shell/use-action.js';

const REFRESH_MS = { idle: 10_000, seeking: 2000 };

export function QuickPairing(): ReactNode {
  const { seeking, status } = useInbox();
  const action = useAction();
  const { data: server } = useQuery({
    queryKey: ['headcount'],
    queryFn: () => client.getServer(),
    refetchInterval: REFRESH_MS[seeking ? 'seeking' : 'idle'],
  });
  return (
    <div className="quick-pairing">
      <button
        type="button"
        className="button"
        // A double-click must not take back what its first click asked for.
        onClick={({ detail }) => detail < 2 && (seeking ? stopSeeking() : action.run(findMatch))}
      >
        {seeking ? 'Cancel the search' : 'Find rivals online'}
      </button>
      <output>
        {seeking &&
          (status === 'connected'
            ? 'Looking for rivals. After 15 seconds, bots fill the table.'
            : 'Connecting…')}
      </output>
      <small>
        {server && `${server.online} online · ${server.seeking} waiting · ${server.playing} playing`}
      </small>
      <Failure of={action} />
    </div>
  );
}
