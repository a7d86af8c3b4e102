import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { MatchEntity } from './entities/match.entity.js';
import { listableBy } from './match-filter.js';

/** Hands are looked for in this many of a player's latest matches. */
const MATCHES_SEARCHED = 50;

/**
 * The seat's result is this player's doing: they had no partner, they were at the table for nine tenths of the hand, and
 * they made nine tenths of their place's actions.
 */
const PLAYED_ALONE = `stand_in_actions * 9 <= actions AND NOT EXISTS (
  SELECT FROM player_hands AS other WHERE (other.match_id, other.hand) = (own.match_id, own.hand)
    AND other.player_id <> own.player_id AND (other.seat = own.seat OR other.play_ms * 0.9 > own.play_ms))`;

export interface RecentHand {
  readonly matchId: string;
  readonly hand: number;
  readonly endedAt: number;
}

export interface RecentHandFilter {
  /** Whether practice deals count. */
  readonly seeded: boolean;
  /** Whether to leave out hands that a partner or a stand-in had a share in. */
  readonly alone: boolean;
}

@Injectable()
export class RecentHandStore {
  constructor(private readonly source: DataSource) {}

  /** The latest hands in which a player made a move, newest first. */
  of(playerId: string, { seeded, alone }: RecentHandFilter, most: number): Promise<RecentHand[]> {
    return this.source.query<RecentHand[]>(
      `SELECT played.match_id AS "matchId", hand, ended_at::float8 AS "endedAt"
      FROM (
        SELECT match_id FROM player_matches WHERE player_id = $1 AND actions > 0 AND ($3 OR NOT seeded)
        ORDER BY created_at DESC, match_id DESC LIMIT ${MATCHES_SEARCHED}
      ) AS played, LATERAL (
        SELECT hand, ended_at FROM player_hands AS own
        WHERE match_id = played.match_id AND player_id = $2 AND actions > 0 ${alone ? `AND ${PLAYED_ALONE}` : ''}
        ORDER BY hand DESC LIMIT $4
      ) AS hands
      ORDER BY ended_at DESC, played.match_id DESC, hand DESC LIMIT $4`,
      [playerId, playerId, seeded, most],
    );
  }

  /** Those of the matches whose ids the caller may learn. */
  async shownTo(matchIds: readonly string[], callerId: string | null): Promise<Set<string>> {
    const query = this.source
      .createQueryBuilder(MatchEntity, 'match')
      .select('match.id', 'id')
      .where('match.id = ANY (:matchIds)', { matchIds });
    listableBy(query, callerId);
    return new Set((await query.getRawMany<{ id: string }>()).map(({ id }) => id));
  }
}
