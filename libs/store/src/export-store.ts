import type { Refusal } from '@nertz/domain';
import {
  COUNT_NAMES,
  type ExportFilter,
  type HandRow,
  type HandsQuery,
  type Page,
  type Rates,
} from '@nertz/protocol';
import { Injectable } from '@nestjs/common';
import { DataSource, type SelectQueryBuilder } from 'typeorm';
import { BAD_CURSOR, ID_PATTERN, keysIn, pageFrom, TIME_PATTERN } from './cursors.js';
import { MatchEntity } from './entities/match.entity.js';
import { columnOf } from './fact-columns.js';
import { filterMatches, listableBy } from './match-filter.js';
import { filterRivals, ratingBeforeOf, ratingChangeOf } from './player-filter.js';

export type StoredHand = Omit<HandRow, keyof Rates | 'origin' | 'originId' | 'tags' | 'handRank' | 'lead'> & {
  /** What each of the other seats scored in the hand. */
  readonly rivalPoints: readonly number[];
  /** The match's, which orders the rows. */
  readonly createdAt: string;
};

const MATCHES_AT_ONCE = 100;

const own = (name: string): string => `own.${columnOf(name)} AS "${name}"`;
/** A house bot's id is no UUID. */
const ACCOUNT_ID = 'CASE WHEN own.bot IS NULL THEN own.player_id::uuid END';
const result = (name: string): string =>
  `(SELECT ${columnOf(name)} FROM player_matches WHERE match_id = own.match_id AND player_id = ${ACCOUNT_ID}) AS "${name}"`;
const HAND_COLUMNS = [
  ...['matchId', 'hand', 'seat', 'playerId', 'name', 'kind', 'bot'].map(own),
  'own.ended_at::float8 AS "endedAt"',
  'match.preset AS preset',
  'match.seat_count AS seats',
  'match.rated AS rated',
  'match.seeded AS seeded',
  ...['reason', 'total', ...COUNT_NAMES, 'reactionMedianMs', 'reactionP90Ms'].map(own),
  ...['outcome', 'rank', 'unratedReason'].map(result),
  `${ratingChangeOf('own.match_id', ACCOUNT_ID)} AS "ratingChange"`,
  `${ratingBeforeOf('own.match_id', ACCOUNT_ID)} AS "ratingBefore"`,
  `ARRAY(SELECT DISTINCT ON (seat) points FROM player_hands
    WHERE match_id = own.match_id AND hand = own.hand AND seat <> own.seat) AS "rivalPoints"`,
  'match.created_at AS "createdAt"',
];
const HAND_KEYS = [TIME_PATTERN, ID_PATTERN, '\\d{1,3}', '\\d', '[\\w-]{1,36}'];

/** Reads many matches, newest first, in short pages that hold no transaction open. */
@Injectable()
export class ExportStore {
  constructor(private readonly source: DataSource) {}

  /** The ids of the matches that have a hand to show, or are over. */
  async *replayIds(filter: ExportFilter, callerId: string | null): AsyncGenerator<string, void> {
    let last: { id: string; createdAt: string } | undefined;
    do {
      const query = this.matches(filter, callerId)
        .select(['match.id AS id', 'match.created_at AS "createdAt"'])
        .andWhere("(match.wake_at IS NULL OR match.summary ->> 'handsPlayed' <> '0')")
        .orderBy('match.created_at', 'DESC')
        .addOrderBy('match.id', 'DESC');
      if (last !== undefined) query.andWhere('(match.created_at, match.id) < (:createdAt, :id)', last);
      const rows = await query.limit(MATCHES_AT_ONCE).getRawMany<NonNullable<typeof last>>();
      for (const { id } of rows) yield id;
      last = rows[MATCHES_AT_ONCE - 1];
    } while (last !== undefined);
  }

  /** Within a match, rows go by hand and then by seat. */
  async hands(
    { playerId, cursor, ...filter }: HandsQuery,
    limit: number,
    callerId: string | null,
  ): Promise<Page<StoredHand> | Refusal> {
    const keys = cursor === undefined ? [] : keysIn(cursor, ...HAND_KEYS);
    if (keys === null) return BAD_CURSOR;
    const query = this.matches(filter, callerId)
      .select(HAND_COLUMNS)
      .innerJoin('player_hands', 'own', 'own.match_id = match.id');
    filterRivals(query, filter);
    // A page is read off an index in this order, and never sorts the rest.
    const [at, of] =
      playerId === undefined ? ['match.created_at', 'match.id'] : ['played.created_at', 'played.match_id'];
    if (playerId !== undefined) {
      query.innerJoin('player_matches', 'played', 'played.match_id = match.id');
      // A bare comparison would make the planner expect next to no rows, and sort them all for every page.
      query.andWhere('played.player_id = :playerId AND coalesce(own.player_id = :placeId, false)', {
        playerId,
        placeId: playerId,
      });
    }
    if (keys.length > 0) {
      const [createdAt, id, hand, seat, lastId] = keys;
      query.andWhere(
        `(${at}, ${of}) <= (:createdAt, :id)
        AND (match.id <> :id OR (own.hand, own.seat, own.player_id) > (:hand, :seat, :lastId))`,
        { createdAt, id, hand, seat, lastId },
      );
    }
    query
      .orderBy(at, 'DESC')
      .addOrderBy(of, 'DESC')
      .addOrderBy('own.hand')
      .addOrderBy('own.seat')
      .addOrderBy('own.player_id');
    return pageFrom(
      await query.limit(limit + 1).getRawMany<StoredHand>(),
      limit,
      (row) => row,
      (row) => [row.createdAt, row.matchId, row.hand, row.seat, row.playerId],
    );
  }

  private matches(filter: ExportFilter, callerId: string | null): SelectQueryBuilder<MatchEntity> {
    const query = this.source.createQueryBuilder(MatchEntity, 'match');
    if (filter.matchId === undefined) listableBy(query, callerId);
    else query.andWhere('match.id = :matchId', { matchId: filter.matchId });
    filterMatches(query, filter);
    if (!filter.seeded) query.andWhere('NOT match.seeded');
    return query;
  }
}
