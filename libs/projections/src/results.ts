import { FACTS_VERSION, playerResults, rateMatch, RATINGS_VERSION, sidesOf } from '@nertz/analysis';
import { isOver, type State } from '@nertz/domain';
import { type MatchSummary, type PlayerResult, WHOLE_MATCH } from '@nertz/protocol';
import { DailyResultStore, FactStore, type Rater, RatingWriter, ResultFeedStore } from '@nertz/store';
import type { Projection } from './projection.js';

export const RATER: Rater = { version: RATINGS_VERSION, rate: rateMatch };

const isUnrated = ({ amendments }: MatchSummary): boolean => amendments?.includes('unrated') === true;

export const resultRowsOf = (match: MatchSummary, ended: State): PlayerResult[] =>
  playerResults(ended).map((row) =>
    isUnrated(match) ? { ...row, unratedReason: match.unratedReason } : row,
  );

/** How a match ended for each player, what that did to their rating or their daily rank, and its place in the feed. */
export const results: Projection = {
  name: 'results',
  version: String(RATINGS_VERSION),
  owedAfter: ['MatchEnded'],
  tables: ['player_matches', 'rated_matches', 'rating_history', 'ratings', 'daily_results'],
  async build({ database, match, seq, state }) {
    if (!isOver(match)) return;
    const ended = await state();
    await new FactStore(database).add(match.id, {
      version: FACTS_VERSION,
      hands: [],
      results: resultRowsOf(match, ended),
    });
    await new DailyResultStore(database).enter(match);
    const ratings = new RatingWriter(database);
    await ratings.enter(match, isUnrated(match) ? [] : sidesOf(ended), RATER);
    // A rebuild rates them all again at its end.
    if (isUnrated(match) && seq !== WHOLE_MATCH) await ratings.rateAllAfter(match.id, RATER);
    await new ResultFeedStore(database).numberEnded();
  },
  erase: null,
};
