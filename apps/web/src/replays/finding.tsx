import type { Sound } from '@nertz/analysis/verify';
import type { MatchSummary } from '@nertz/protocol';
import type { ReactNode } from 'react';
import { counted } from '../cards/card-names.js';

export const NOT_PROVED =
  'Anyone can edit a replay, so this does not prove its names, title or dates, or that anyone really played it, here or on another server.';

function describe({ complete, events, hands, races }: Sound, seeded: boolean): string {
  const judged = `${counted(events, 'event')}, ${counted(hands, 'hand')} and ${counted(races, 'race')} follow the rules`;
  if (!complete) return `So far, ${judged}. The deals can be checked once the match is over.`;
  return seeded
    ? `Verified: ${judged}. This was practice: its host chose the cards, and could know them all.`
    : `Verified: ${judged}, and every deal matches the seed.`;
}

/** What the check of a replay showed, and what it cannot show. */
export function Finding({
  sound,
  match,
}: {
  readonly sound: Sound;
  readonly match: MatchSummary;
}): ReactNode {
  return (
    <output className="finding">
      {describe(sound, match.seeded)}
      <small>{NOT_PROVED}</small>
    </output>
  );
}
