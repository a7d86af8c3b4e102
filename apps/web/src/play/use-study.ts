import { useHistoryState } from 'wouter/use-browser-location';
import type { Bookmark } from '../shell/paths.js';

/** What lies over the table: a hand's report, and over that perhaps its replay. */
export interface Study {
  readonly hand: number;
  readonly watched?: Bookmark;
}

/** Each layer is a step in the browser's history, so that Back takes one away and stays at the table. */
export function openStudy(study: Study): void {
  if (JSON.stringify(history.state) !== JSON.stringify({ study })) history.pushState({ study }, '');
}

export const useStudy = (): Study | undefined => useHistoryState<{ study?: Study } | null>()?.study;
