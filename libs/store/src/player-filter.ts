import type { AnalyticsQuery } from '@nertz/protocol';
import type { ObjectLiteral, SelectQueryBuilder } from 'typeorm';

/** The id of `match`, if it is public or `:callerId` hosted it or played in it; otherwise null. */
export const SHOWN_MATCH_ID = `CASE WHEN match.visibility = 'public' OR match.host_id = :callerId
  OR match.player_ids @> ARRAY[:callerId]::uuid[] THEN match.id END`;

const fromHistory = (value: string, matchId: string, playerId: string): string => `(
  SELECT ${value} FROM rated_matches JOIN rating_history USING (number)
  WHERE rated_matches.match_id = ${matchId} AND rating_history.player_id = ${playerId})`;

/** What a match did to a player's rating, given SQL for the two ids; null if it was not rated for them. */
export const ratingChangeOf = (matchId: string, playerId: string): string =>
  fromHistory('change', matchId, playerId);

/** The rating that the change was added to. */
export const ratingBeforeOf = (matchId: string, playerId: string): string =>
  fromHistory('rating - change', matchId, playerId);

/** Narrows a query in which a player's hands or matches go by the alias `own`. */
export function filterRivals<Row extends ObjectLiteral>(
  query: SelectQueryBuilder<Row>,
  { opponent, rivals }: Pick<AnalyticsQuery, 'opponent' | 'rivals'>,
): void {
  if (opponent !== undefined) query.andWhere(':opponent = ANY (own.opponents)', { opponent });
  if (rivals !== undefined) query.andWhere(rivals === 'human' ? 'own.human_rivals' : 'NOT own.human_rivals');
}
