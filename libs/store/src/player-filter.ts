import type { AnalyticsQuery } from '@nertz/protocol';
import type { ObjectLiteral, SelectQueryBuilder } from 'typeorm';

/** The id of `match`, if it is public or `:callerId` hosted it or played in it; otherwise null. */
export const SHOWN_MATCH_ID = `CASE WHEN match.visibility = 'public' OR match.host_id = :callerId
  OR EXISTS (SELECT FROM player_matches WHERE match_id = match.id AND player_id = :callerId) THEN match.id END`;

/** Narrows a query in which a player's hands or matches go by the alias `own`. */
export function filterRivals<Row extends ObjectLiteral>(
  query: SelectQueryBuilder<Row>,
  { opponent, rivals }: Pick<AnalyticsQuery, 'opponent' | 'rivals'>,
): void {
  if (opponent !== undefined) query.andWhere(':opponent = ANY (own.opponents)', { opponent });
  if (rivals !== undefined) query.andWhere(rivals === 'human' ? 'own.human_rivals' : 'NOT own.human_rivals');
}
