import { useEffect, useLayoutEffect } from 'react';
import { useLocation } from 'wouter';
import { matchPath } from '../shell/paths.js';
import { useInbox } from './own-inbox.js';

/** How many parts of the page object to a redirect just now. */
let objections = 0;
const changes = new EventTarget();
/** A player is taken to a table once, and may then leave it. */
const visited = new Set<string>();

/** While `wanted`, a tournament's table waits in the inbox like any other. */
export function useNoRedirect(wanted: boolean): void {
  useLayoutEffect(() => {
    if (!wanted) return undefined;
    objections += 1;
    return () => {
      objections -= 1;
      // Whatever replaces this part of the page has its say first.
      setTimeout(() => changes.dispatchEvent(new Event('change')));
    };
  }, [wanted]);
}

/** Takes an entrant to their table as its round begins. A hidden tab leaves that to the one in sight. */
export function RoundRedirect(): null {
  const matchId = useInbox().items.findLast(({ reason }) => reason === 'tournament')?.matchId;
  const [path, navigate] = useLocation();
  useEffect(() => {
    if (matchId === undefined) return undefined;
    if (path === matchPath(matchId)) visited.add(matchId);
    const go = (): void => {
      if (objections > 0 || document.hidden || visited.has(matchId)) return;
      visited.add(matchId);
      navigate(matchPath(matchId));
    };
    const stop = new AbortController();
    changes.addEventListener('change', go, { signal: stop.signal });
    document.addEventListener('visibilitychange', go, { signal: stop.signal });
    go();
    return () => stop.abort();
  }, [matchId, path, navigate]);
  return null;
}
