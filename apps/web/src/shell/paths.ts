import type { View } from '@nertz/domain';
import { navigate } from 'wouter/use-browser-location';
import { withBasePath } from './base-path.js';

export const matchPath = (matchId: string): string => `/m/${encodeURIComponent(matchId)}`;

/** Opens a match for a player who has already said that they want to start. */
export const goToPlay = (matchId: string): void =>
  navigate(withBasePath(matchPath(matchId)), { state: 'ready' });

/** Whether this page was opened by `goToPlay`. It is true only once. */
export function takeReadiness(): boolean {
  const ready = history.state === 'ready';
  if (ready) history.replaceState(null, '');
  return ready;
}

/** A place in a replay, and how it is looked at. What is left out takes its default. */
export interface Bookmark {
  readonly seq?: number;
  readonly seat?: number;
  readonly xray?: boolean;
}

export function replayPath(matchId: string, { seq, seat, xray }: Bookmark = {}): string {
  const given = Object.entries({ seq, seat, xray: xray ? 1 : undefined }).filter(
    ([, value]) => value !== undefined,
  );
  return `${matchPath(matchId)}/replay${given.map(([key, value], index) => `${index === 0 ? '?' : '&'}${key}=${value}`).join('')}`;
}

/** A whole number in an address; anything else counts as left out. */
export function numberIn(search: string, key: string): number | undefined {
  const text = new URLSearchParams(search).get(key) ?? '';
  return /^\d{1,9}$/.test(text) ? Number(text) : undefined;
}

export const bookmarkIn = (search: string): Bookmark => ({
  seq: numberIn(search, 'seq'),
  seat: numberIn(search, 'seat'),
  xray: numberIn(search, 'xray') === 1,
});

export const reportPath = (matchId: string, hand?: number): string =>
  `${matchPath(matchId)}/report${hand === undefined ? '' : `?hand=${hand}`}`;

export const dailyPath = (date?: string): string => (date === undefined ? '/daily' : `/daily?date=${date}`);

export const tournamentPath = (idOrCode: string): string => `/t/${encodeURIComponent(idOrCode)}`;

/** The page of the tournament that a table belongs to; null for any other table. */
export const tournamentPathOf = ({ origin: { kind, id } }: Pick<View, 'origin'>): string | null =>
  kind === 'tournament' && id !== undefined ? tournamentPath(id) : null;

export const profilePath = (playerId: string): string => `/players/${encodeURIComponent(playerId)}`;
