import { FACTS_VERSION, playerResults, rateMatch, RATINGS_VERSION, sidesOf } from '@nertz/analysis';
import { isOver } from '@nertz/domain';
import { DailyResultStore, FactStore, type Rater, RatingWriter, ResultFeedStore } from '@nertz/store';
import type { Projection } from './projection.js';

export const RATER: Rater = { version: RATINGS_VERSION, rate: rateMatch };

/** How a match ended for each player, what that did to their rating or their daily rank, and its place in the feed. */
export const results: Projection = {
  name: 'results',
  version: String(RATINGS_VERSION),
  owedAfter: ['MatchEnded'],
  tables: ['player_matches', 'rated_matches', 'rating_history', 'ratings', 'daily_results'],
  async build({ database, match, state }) {
    if (!isOver(match)) return;
    const ended = await state();
    await new FactStore(database).add(match.id, {
      version: FACTS_VERSION,
      hands: [],
      results: playerResults(ended),
    });
    await new DailyResultStore(database).enter(match);
    await new RatingWriter(database).enter(match, sidesOf(ended), RATER);
    await new ResultFeedStore(database).numberEnded();
  },
};
