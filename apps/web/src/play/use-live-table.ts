import type { LiveTable } from '@nertz/client';
import { useCallback, useEffect, useState } from 'react';
import { messageOf } from '../shell/failure-words.js';
import { asVisitor, client, useIdentity } from '../shell/identity.js';

/** A player is told of a dead link within two seconds. */
const STALL_MS = 1800;

interface Joining {
  readonly table: LiveTable | null;
  readonly error: string | null;
  /** Joins afresh, after a failure or once the table has closed. */
  readonly reopen: () => void;
}

const NOT_JOINED: Omit<Joining, 'reopen'> = { table: null, error: null };

/** Joins a match for as long as the component is mounted, as whoever is signed in. */
export function useLiveTable(matchId: string): Joining {
  const { id, token } = useIdentity() ?? {};
  const [attempt, setAttempt] = useState({ matchId, token });
  const [joined, setJoined] = useState(NOT_JOINED);
  const reopen = useCallback(() => {
    setJoined(NOT_JOINED);
    setAttempt({ matchId, token });
  }, [matchId, token]);
  // A socket speaks for the token that it was opened with, so another token needs another socket.
  // A tab that gave way to another must not take the seat back for that.
  const displaced = joined.table?.snapshot().closure?.reason === 'displaced' && joined.table.playerId === id;
  if (attempt.token !== token && !displaced) reopen();
  useEffect(() => {
    const stop = new AbortController();
    const { signal } = stop;
    let open: LiveTable | null = null;
    // A phone that wakes should not sit out the rest of a backoff, or trust a socket that died in its sleep.
    const wake = (): void => void (document.hidden || open?.rejoin().catch(() => {}));
    document.addEventListener('visibilitychange', wake, { signal });
    addEventListener('online', wake, { signal });
    asVisitor(() => client.join(attempt.matchId, { stallMs: STALL_MS })).then(
      (table) => {
        if (signal.aborted) return table.close();
        open = table;
        setJoined({ table, error: null });
      },
      (error: unknown) => signal.aborted || setJoined({ table: null, error: messageOf(error) }),
    );
    return () => {
      stop.abort();
      void open?.leave();
    };
  }, [attempt]);
  return { ...joined, reopen };
}
