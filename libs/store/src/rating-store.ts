import type { Refusal } from '@nertz/domain';
import type { MatchSummary, Page, Rating, RatingChange, RatingHistoryQuery, Skill } from '@nertz/protocol';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { BAD_CURSOR, keysIn, pageFrom } from './cursors.js';
import { SHOWN_MATCH_ID } from './player-filter.js';

const RANK = `(SELECT count(*)::integer + 1 FROM ratings AS better
  WHERE better.kind = own.kind AND (NOT better.provisional, better.rating) > (NOT own.provisional, own.rating))`;

@Injectable()
export class RatingStore {
  constructor(private readonly source: DataSource) {}

  async find(playerId: string): Promise<Rating | null> {
    const [rating = null] = await this.source.query<Rating[]>(
      `SELECT rating, mu, sigma, matches, ${RANK} AS rank, provisional FROM ratings AS own WHERE player_id = $1`,
      [playerId],
    );
    return rating;
  }

  async skillsOf(playerIds: readonly string[]): Promise<Map<string, Skill>> {
    const rows = await this.source.query<(Skill & { id: string })[]>(
      'SELECT player_id AS id, rating, mu, sigma FROM ratings WHERE player_id = ANY ($1)',
      [playerIds],
    );
    return new Map(rows.map(({ id, ...skill }) => [id, skill]));
  }

  /** For each of these matches that is over; null for one that workers have still to rate. */
  async changesIn(matchIds: readonly string[]): Promise<Map<string, MatchSummary['ratingChanges']>> {
    const rows = await this.source.query<{ id: string; changes: MatchSummary['ratingChanges'] }[]>(
      `SELECT id, CASE WHEN NOT EXISTS (SELECT FROM owed_work WHERE match_id = id AND kind = 'results') THEN (
        SELECT coalesce(json_agg(json_build_object('playerId', player_id, 'rating', rating, 'change', change) ORDER BY player_id), '[]')
        FROM rated_matches JOIN rating_history USING (number) WHERE match_id = id
      ) END AS changes FROM unnest($1::uuid[]) AS id`,
      [matchIds],
    );
    return new Map(rows.map(({ id, changes }) => [id, changes]));
  }

  /** Newest first. */
  async history(
    playerId: string,
    { limit, cursor }: RatingHistoryQuery,
    callerId: string | null,
  ): Promise<Page<RatingChange> | Refusal> {
    const keys = cursor === undefined ? [] : keysIn(cursor, '\\d{1,9}');
    if (keys === null) return BAD_CURSOR;
    const query = this.source
      .createQueryBuilder()
      .select([`${SHOWN_MATCH_ID} AS "matchId"`, 'rated.ended_at::float8 AS at'])
      .addSelect(['rating', 'mu', 'sigma', 'change', 'own.number AS number'])
      .from('rating_history', 'own')
      .innerJoin('rated_matches', 'rated', 'rated.number = own.number')
      .innerJoin('matches', 'match', 'match.id = rated.match_id')
      .where('own.player_id = :playerId', { playerId, callerId });
    if (keys.length > 0) query.andWhere('own.number < :before', { before: keys[0] });
    const rows = await query
      .orderBy('own.number', 'DESC')
      .limit(limit + 1)
      .getRawMany<RatingChange & { number: number }>();
    return pageFrom(
      rows,
      limit,
      ({ number: _number, ...change }) => change,
      ({ number }) => [number],
    );
  }
}
