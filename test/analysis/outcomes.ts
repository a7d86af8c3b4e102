import { playerResults, rateMatch, sidesOf } from '@nertz/analysis';
import { resultsOf, type State } from '@nertz/domain';
import type { Skill } from '@nertz/protocol';

/** Each account's result, with what analytics keep of it and its `change` of rating, which is null if it is not rated. */
export function outcomesOf(state: State, known = new Map<string, Skill>()) {
  const skills = rateMatch(sidesOf(state), known);
  const kept = playerResults(state);
  return Object.fromEntries(
    resultsOf(state).map((result) => {
      const isOwn = ({ playerId }) => playerId === result.playerId;
      const { aheadOf, behind } = kept.find(isOwn);
      return [result.playerId, { ...result, aheadOf, behind, change: skills.find(isOwn)?.change ?? null }];
    }),
  );
}
