import type { MatchFilter } from '@nertz/protocol';
import type { ObjectLiteral, SelectQueryBuilder } from 'typeorm';
import { searchKey } from './search-key.js';

const CONDITIONS: Record<keyof MatchFilter, string> = {
  playerId: 'match.player_ids @> ARRAY[:playerId]::uuid[]',
  hostId: 'match.host_id = :hostId',
  // A row of an older release holds its tags as they were written, until it is rebuilt.
  tag: 'match.tags && ARRAY[:tagKey, :tag]::text[]',
  status: 'match.status = :status',
  from: 'match.created_at >= :from',
  to: 'match.created_at <= :to',
  preset: 'match.preset = :preset',
  seats: 'match.seat_count = :seats',
  rated: 'match.rated = :rated',
};

/** Narrows a query in which `matches` goes by the alias `match`. */
export function filterMatches<Row extends ObjectLiteral>(
  query: SelectQueryBuilder<Row>,
  filter: MatchFilter,
): void {
  for (const key of Object.keys(CONDITIONS) as (keyof MatchFilter)[]) {
    if (filter[key] !== undefined) query.andWhere(CONDITIONS[key], { [key]: filter[key] });
  }
  if (filter.tag !== undefined) query.setParameter('tagKey', searchKey(filter.tag));
}

/** Narrows such a query to public matches and the caller's own. */
export function listableBy<Row extends ObjectLiteral>(
  query: SelectQueryBuilder<Row>,
  callerId: string | null,
): void {
  if (callerId === null) query.andWhere("match.visibility = 'public'");
  else {
    const own = 'match.host_id = :callerId OR match.player_ids @> ARRAY[:callerId]::uuid[]';
    query.andWhere(`(match.visibility = 'public' OR ${own})`, { callerId });
  }
}
