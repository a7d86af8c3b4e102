import {
  type AnalyticsQuery,
  COUNT_NAMES,
  type GroupBy,
  LIMITS,
  type RecentMatch,
  type Sums,
  type UnrankedMatch,
} from '@nertz/protocol';
import { Injectable } from '@nestjs/common';
import { DataSource, type ObjectLiteral, type SelectQueryBuilder } from 'typeorm';
import { columnOf, SUMMED_REACTIONS } from './fact-columns.js';
import { localTime } from './local-time.js';
import { filterMatches } from './match-filter.js';
import { filterRivals, ratingChangeOf, SHOWN_MATCH_ID } from './player-filter.js';

export interface GroupSums extends Sums {
  readonly key: string;
  readonly ahead: number | null;
  readonly behind: number | null;
  readonly matchId?: string | null;
  readonly createdAt?: number;
}

type Query = SelectQueryBuilder<ObjectLiteral>;

const RECENT_MATCHES = 10;

// The driver gives a bigint as text, and a float8 as a number.
const SUMS = [
  'count(rank)::integer AS matches',
  'count(*) FILTER (WHERE won)::integer AS wins',
  'coalesce(sum(hands), 0)::integer AS hands',
  ...COUNT_NAMES.map((name) => `coalesce(sum(${columnOf(name)}), 0)::float8 AS "${name}"`),
  `${SUMMED_REACTIONS} AS reactions`,
];

const COLUMNS = { seats: 'seat_count', preset: 'preset' };

/** Sums over a player's matches. */
@Injectable()
export class AnalyticsStore {
  constructor(private readonly source: DataSource) {}

  totals(playerId: string, filter: AnalyticsQuery): Promise<Sums> {
    return this.sum(this.played(playerId, filter));
  }

  async groups(
    playerId: string,
    filter: AnalyticsQuery,
    by: GroupBy,
    callerId: string | null,
  ): Promise<GroupSums[]> {
    const played = this.played(playerId, filter);
    if (by === 'match') return this.byMatch(played, callerId);
    if (by === 'opponent') return this.headToHead(played);
    const byColumn = by === 'seats' || by === 'preset';
    const group = byColumn ? COLUMNS[by] : `date_trunc('${by}', ${await this.dayOf(played, filter)})`;
    const key = byColumn ? `${group}::text` : `to_char(${group}, 'YYYY-MM-DD')`;
    return played
      .select([`${key} AS key`, 'NULL AS ahead', 'NULL AS behind', ...SUMS])
      .groupBy(group)
      .orderBy(group)
      .getRawMany<GroupSums>();
  }

  recentTotals(playerId: string, filter: AnalyticsQuery): Promise<Sums> {
    return this.sum(this.over(this.recent(playerId, filter)));
  }

  recentMatches(playerId: string, filter: AnalyticsQuery, callerId: string | null): Promise<RecentMatch[]> {
    return this.listed(this.recent(playerId, filter), callerId)
      .addSelect(['rank', 'won'])
      .getRawMany<RecentMatch>();
  }

  recentUnranked(
    playerId: string,
    filter: AnalyticsQuery,
    callerId: string | null,
  ): Promise<UnrankedMatch[]> {
    return this.listed(
      this.recent(playerId, filter, 'own.rank IS NULL'),
      callerId,
    ).getRawMany<UnrankedMatch>();
  }

  /** SQL for the day on which each of these matches was created. */
  private async dayOf(played: Query, { timeZone = 'UTC' }: AnalyticsQuery): Promise<string> {
    let time = 'created_at';
    if (timeZone !== 'UTC') {
      const span = await played
        .select(['min(created_at)::float8 AS first', 'max(created_at)::float8 AS last'])
        .getRawOne<Record<'first' | 'last', number | null>>();
      time = localTime(time, timeZone, span?.first ?? 0, span?.last ?? 0);
    }
    return `(DATE '1970-01-01' + (${time} / 86400000)::integer)::timestamp`;
  }

  private listed(matches: Query, callerId: string | null): Query {
    return (
      this.over(matches)
        .innerJoin('matches', 'match', 'match.id = own.match_id')
        .select([`${SHOWN_MATCH_ID} AS "matchId"`, 'own.created_at::float8 AS "createdAt"'])
        .addSelect(['own.ended_at::float8 AS "endedAt"', 'own.preset AS preset', 'own.seat_count AS seats'])
        .addSelect(['own.seeded AS seeded', 'hands', 'points', 'unrated_reason AS "unratedReason"'])
        // Until its rebuild, a row from before there were outcomes has only `won`.
        .addSelect("coalesce(outcome, CASE WHEN won THEN 'won' ELSE 'lost' END) AS outcome")
        .addSelect(`${ratingChangeOf('own.match_id', 'own.player_id')} AS "ratingChange"`)
        .setParameters({ callerId })
        .orderBy('own.ended_at', 'DESC')
        .addOrderBy('own.match_id', 'DESC')
    );
  }

  private async sum(query: Query): Promise<Sums> {
    const sums = await query.select(SUMS).getRawOne<Sums>();
    if (sums === undefined) throw new Error('A sum always has a row');
    return sums;
  }

  private async byMatch(played: Query, callerId: string | null): Promise<GroupSums[]> {
    played
      .select('own.*')
      .orderBy('own.created_at', 'DESC')
      .addOrderBy('own.match_id', 'DESC')
      .limit(LIMITS.pageSize);
    const groups = await this.over(played)
      .innerJoin('matches', 'match', 'match.id = own.match_id')
      .select([`${SHOWN_MATCH_ID} AS "matchId"`, 'match.created_at::float8 AS "createdAt"'])
      .addSelect(['NULL AS ahead', 'NULL AS behind', ...SUMS])
      .setParameters({ callerId })
      .groupBy('match.id')
      .orderBy('match.created_at')
      .addOrderBy('match.id')
      .getRawMany<Omit<GroupSums, 'key'>>();
    let unlisted = 0;
    return groups.map((group) => ({ ...group, key: group.matchId ?? `unlisted-${++unlisted}` }));
  }

  private async headToHead(played: Query): Promise<GroupSums[]> {
    // Counting is cheap and summing is not, so the rivals are chosen first.
    const mostMet = await this.over(played.select('unnest(own.opponents) AS key'))
      .select('key')
      .groupBy('key')
      .orderBy('count(*)', 'DESC')
      .addOrderBy('key')
      .limit(LIMITS.pageSize)
      .getRawMany<{ key: string }>();
    return this.over(played.select(['own.*', 'unnest(own.opponents) AS key']))
      .select(['key', 'count(*) FILTER (WHERE key = ANY (ahead_of))::integer AS ahead'])
      .addSelect(['count(*) FILTER (WHERE key = ANY (own.behind))::integer AS behind', ...SUMS])
      .where('key = ANY (:keys)', { keys: mostMet.map(({ key }) => key) })
      .groupBy('key')
      .orderBy('count(*)', 'DESC')
      .addOrderBy('key')
      .getRawMany<GroupSums>();
  }

  private recent(playerId: string, filter: AnalyticsQuery, ranking = 'own.rank IS NOT NULL'): Query {
    return this.played(playerId, filter)
      .select('own.*')
      .andWhere(`own.ended_at IS NOT NULL AND ${ranking}`)
      .orderBy('own.ended_at', 'DESC')
      .addOrderBy('own.match_id', 'DESC')
      .limit(RECENT_MATCHES);
  }

  private over(inner: Query): Query {
    return this.source
      .createQueryBuilder()
      .from(`(${inner.getQuery()})`, 'own')
      .setParameters(inner.getParameters());
  }

  private played(ownId: string, filter: AnalyticsQuery): Query {
    const { from, to, preset, seats, seeded, hostId, playerId, tag, status, rated } = filter;
    const query = this.source.createQueryBuilder().from('player_matches', 'own');
    query.where('own.player_id = :ownId', { ownId });
    if (!seeded) query.andWhere('NOT own.seeded');
    if (from !== undefined) query.andWhere('own.created_at >= :from', { from });
    if (to !== undefined) query.andWhere('own.created_at <= :to', { to });
    if (preset !== undefined) query.andWhere('own.preset = :preset', { preset });
    if (seats !== undefined) query.andWhere('own.seat_count = :seats', { seats });
    filterRivals(query, filter);
    // These are read from the match itself, where they may still change.
    const rest = { hostId, playerId, tag, status, rated };
    if (Object.values(rest).every((value) => value === undefined)) return query;
    const match = this.source.createQueryBuilder().select('true').from('matches', 'match');
    filterMatches(match.where('match.id = own.match_id'), rest);
    // Not EXISTS, which tempts the planner to start parallel workers that cost more than the lookups.
    return query.andWhere(`(${match.getQuery()})`, match.getParameters());
  }
}
