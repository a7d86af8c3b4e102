import { itemAt, type Participant, type Result, resultsOf, type State, totalsOf } from '@nertz/domain';
import type { PlayerResult } from '@nertz/protocol';
import { opponentKey, rivalsOf } from './rivals.js';

const met = (one: Participant, other: Participant): boolean =>
  one.seat !== other.seat &&
  one.dealt !== null &&
  other.dealt !== null &&
  one.dealt[0] <= other.dealt[1] &&
  other.dealt[0] <= one.dealt[1];

/** Above 0 if `one` finished above `other`, and below 0 if below; null if either has no rank. */
function compare(
  one: Participant,
  other: Participant,
  results: readonly Result[],
  { view }: State,
): number | null {
  const [own, theirs] = [one, other].map(({ id }) => results.find(({ playerId }) => playerId === id));
  if (own?.rank === null || theirs?.rank === null) return null;
  if (own?.outcome === 'gave_up' || theirs?.outcome === 'gave_up')
    return Number(theirs?.outcome === 'gave_up') - Number(own?.outcome === 'gave_up');
  const totals = (one.replaced ?? other.replaced)?.totals ?? totalsOf(view);
  return itemAt(totals, one.seat) - itemAt(totals, other.seat);
}

/** The results of a match that is over, with each player's rivals and how they fared against each. */
export function playerResults(state: State): PlayerResult[] {
  const results = resultsOf(state);
  const { participants } = state.participation;
  return participants.flatMap((one) => {
    const result = results.find(({ playerId }) => playerId === one.id);
    if (result === undefined) return [];
    const rivals = participants.filter((other) => met(one, other));
    const { opponents, humanRivals } = rivalsOf(rivals);
    // Of several house bots of one level, the best is the one to beat.
    const marginOver = (key: string): number =>
      Math.min(
        ...rivals
          .filter((rival) => opponentKey(rival) === key)
          .map((rival) => compare(one, rival, results, state) ?? 0),
      );
    const { playerId, outcome, rank, unratedReason } = result;
    return {
      playerId,
      outcome,
      rank,
      unratedReason,
      won: outcome === 'won',
      endedAt: state.at,
      opponents,
      humanRivals,
      aheadOf: opponents.filter((key) => marginOver(key) > 0),
      behind: opponents.filter((key) => marginOver(key) < 0),
    };
  });
}
