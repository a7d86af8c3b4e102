import { navigate } from 'wouter/use-browser-location';

export const matchPath = (matchId: string): string => `/m/${encodeURIComponent(matchId)}`;

/** Opens a match for a player who has already said that they want to start. */
export const goToPlay = (matchId: string): void => navigate(matchPath(matchId), { state: 'ready' });

/** Whether this page was opened by `goToPlay`. It is true only once. */
export function takeReadiness(): boolean {
  const ready = history.state === 'ready';
  if (ready) history.replaceState(null, '');
  return ready;
}
