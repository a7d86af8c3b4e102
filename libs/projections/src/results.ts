import { FACTS_VERSION, finishOf, rateMatch, RATINGS_VERSION, resultsOf, sidesOf } from '@nertz/analysis';
import { isOver } from '@nertz/domain';
import { FactStore, type Rater, RatingWriter } from '@nertz/store';
import type { Projection } from './projection.js';

export const RATER: Rater = { version: RATINGS_VERSION, rate: rateMatch };

/** How a match ended for each player, and what that did to their rating. */
export const results: Projection = {
  name: 'results',
  version: String(RATINGS_VERSION),
  owedAfter: ['MatchEnded'],
  tables: ['player_matches', 'rated_matches', 'rating_history', 'ratings'],
  async build({ database, match, log }) {
    if (!isOver(match)) return;
    const finish = finishOf(await log());
    await new FactStore(database).add(match.id, {
      version: FACTS_VERSION,
      hands: [],
      results: resultsOf(finish),
    });
    await new RatingWriter(database).enter(match, match.rated ? sidesOf(finish) : [], RATER);
  },
};
