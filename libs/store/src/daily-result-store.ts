import { attemptStatus, dailyDateOf, keepsStreak, leadInThirds, type Refusal } from '@nertz/domain';
import type { DailyEntry, DailyQuery, MatchSummary, Page, Player } from '@nertz/protocol';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { BAD_CURSOR, ID_PATTERN, keysIn, pageFrom, TIME_PATTERN } from './cursors.js';

type Kind = Player['kind'];

const RANKED = `daily_results WHERE day = $1 AND kind = $2 AND ranked
  AND player_id NOT IN (SELECT id FROM players WHERE standing = 'banned')`;

/** The daily deal's ranks and streaks. */
@Injectable()
export class DailyResultStore {
  constructor(private readonly source: DataSource) {}

  /** Records how a match ended, if it was an attempt that counts for something. */
  async enter(match: MatchSummary): Promise<void> {
    const date = dailyDateOf(match);
    const [result] = match.results;
    if (date === null || result === undefined) return;
    const status = attemptStatus(match, date);
    if (!keepsStreak(status)) return;
    const { playerId, lead } = result;
    await this.source.query(
      `INSERT INTO daily_results SELECT $1, $2, id, kind, $4, $5, $6, $7 FROM players WHERE id = $3
      ON CONFLICT (match_id) DO UPDATE SET lead = $4, thirds = $5, ranked = $7`,
      [match.id, date, playerId, lead, leadInThirds(lead), match.endedAt, status === 'ranked'],
    );
  }

  async page(
    date: string,
    kind: Kind,
    { limit, cursor }: Pick<DailyQuery, 'limit' | 'cursor'>,
  ): Promise<Page<DailyEntry> | Refusal> {
    const keys = cursor === undefined ? [] : keysIn(cursor, '-?\\d{1,6}', TIME_PATTERN, ID_PATTERN);
    if (keys === null) return BAD_CURSOR;
    const after =
      keys.length > 0 ? 'WHERE thirds < $4 OR (thirds = $4 AND (ended_at, match_id) > ($5, $6))' : '';
    const order = 'ORDER BY thirds DESC, ended_at, match_id';
    const rows = await this.source.query<(DailyEntry & { thirds: number; endedAt: string })[]>(
      `SELECT player_id AS "playerId", name, match_id AS "matchId", lead, rank, thirds, ended_at AS "endedAt" FROM (
        SELECT * FROM (SELECT *, rank() OVER (ORDER BY thirds DESC)::integer FROM ${RANKED}) AS day
        ${after} ${order} LIMIT $3
      ) AS page JOIN players ON id = player_id ${order}`,
      [date, kind, limit + 1, ...keys],
    );
    return pageFrom(
      rows,
      limit,
      ({ thirds: _thirds, endedAt: _endedAt, ...entry }) => entry,
      ({ thirds, endedAt, matchId }) => [thirds, endedAt, matchId],
    );
  }

  /** How many are ranked, or how many of them have a greater lead than this one. */
  async count(date: string, kind: Kind, above?: number): Promise<number> {
    const [{ count }] = await this.source.query<[{ count: number }]>(
      `SELECT count(*)::integer FROM ${RANKED} AND coalesce(thirds > $3, true)`,
      [date, kind, above === undefined ? null : leadInThirds(above)],
    );
    return count;
  }

  /** The days in a row that end with this one. */
  async streakUpTo(playerId: string, date: string): Promise<number> {
    const [{ count }] = await this.source.query<[{ count: number }]>(
      `SELECT count(*)::integer FROM (
        SELECT day, row_number() OVER (ORDER BY day DESC) AS back FROM daily_results WHERE player_id = $1 AND day <= $2
      ) AS days WHERE $2::date - day = back - 1`,
      [playerId, date],
    );
    return count;
  }
}
