import { refuse } from '@nertz/domain';
import type { MatchSummary } from '@nertz/protocol';
import { Refused } from '../http/refused.js';

/** Nothing of a hand is given out while it is in play. */
export function requireFinished({ handsPlayed }: MatchSummary, hand: number, field: string): void {
  if (hand <= handsPlayed) return;
  const message = `${field}: Hand ${hand} has not finished. Finished hands: ${handsPlayed}.`;
  throw new Refused(refuse('not_found', message, { field }));
}
