import type { MatchSummary } from '@nertz/protocol';
import type { ReactNode } from 'react';

/** Marks a match whose cards were chosen: a deal played again, a lesson, or any other with a seed. */
export function PracticeTag({ match }: { readonly match: Pick<MatchSummary, 'seeded'> }): ReactNode {
  return (
    match.seeded && (
      <span className="tag" title="The cards were chosen, so this counts for no rating or figure">
        Practice
      </span>
    )
  );
}
