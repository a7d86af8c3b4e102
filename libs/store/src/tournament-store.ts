import type { Refusal } from '@nertz/domain';
import { isId, type Page, type TournamentQuery } from '@nertz/protocol';
import type { Standing } from '@nertz/tournament';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { BAD_CURSOR, ID_PATTERN, keysIn, pageFrom, TIME_PATTERN } from './cursors.js';
import { readInviteCode } from './invite-code.js';
import { searchKey } from './search-key.js';
import type { StoredTournament } from './tournament-row.js';

export type { StoredTournament };

/** A league's table counts this many of its latest nights. */
const LEAGUE_NIGHTS = 100;

export interface LeagueNight {
  readonly id: string;
  readonly title: string;
  readonly league: string;
  readonly endedAt: number;
  readonly standings: readonly Standing[];
}

/** Reads tournaments from their rows. */
@Injectable()
export class TournamentStore {
  constructor(private readonly source: DataSource) {}

  /** The id of the tournament with this id or code, however the code was typed; null if there is none. */
  async idOf(idOrCode: string): Promise<string | null> {
    const [row] = await this.source.query<{ id: string }[]>(
      'SELECT id FROM tournaments WHERE id = $1 OR code = $2',
      [isId(idOrCode) ? idOrCode : null, readInviteCode(idOrCode)],
    );
    return row?.id ?? null;
  }

  async find(id: string): Promise<StoredTournament | null> {
    const [row = null] = await this.source.query<StoredTournament[]>(
      'SELECT code, summary, standings FROM tournaments WHERE id = $1',
      [id],
    );
    return row;
  }

  async seqsOf(ids: readonly string[]): Promise<{ id: string; seq: number }[]> {
    return this.source.query('SELECT id, seq FROM tournaments WHERE id = ANY ($1)', [ids]);
  }

  /** Public tournaments and the caller's own, newest first. */
  async list(
    { status, organiserId, playerId, league, limit, cursor }: TournamentQuery,
    callerId: string | null,
  ): Promise<Page<StoredTournament> | Refusal> {
    const keys = cursor === undefined ? [null, null] : keysIn(cursor, TIME_PATTERN, ID_PATTERN);
    if (keys === null) return BAD_CURSOR;
    const rows = await this.source.query<StoredTournament[]>(
      `SELECT code, summary, '[]'::json AS standings FROM tournaments
      WHERE (visibility = 'public' OR organiser_id = $1 OR player_ids @> ARRAY[$1::uuid])
        AND ($2::text IS NULL OR status = $2) AND ($3::uuid IS NULL OR organiser_id = $3)
        AND ($4::uuid IS NULL OR player_ids @> ARRAY[$4::uuid]) AND ($5::text IS NULL OR league = $5)
        AND ($7::bigint IS NULL OR (created_at, id) < ($7, $8::uuid))
      ORDER BY created_at DESC, id DESC LIMIT $6`,
      [callerId, status, organiserId, playerId, league && searchKey(league), limit + 1, ...keys],
    );
    return pageFrom(
      rows,
      limit,
      (row) => row,
      ({ summary }) => [summary.createdAt, summary.id],
    );
  }

  /** A league's finished nights, oldest first. Null if no tournament of this organiser names the league. */
  async nightsOf(organiserId: string, league: string): Promise<LeagueNight[] | null> {
    const ofLeague = 'FROM tournaments WHERE organiser_id = $1 AND league = $2';
    const values = [organiserId, searchKey(league)];
    const nights = await this.source.query<LeagueNight[]>(
      `SELECT id, summary ->> 'title' AS title, summary ->> 'league' AS league, (summary ->> 'endedAt')::float8 AS "endedAt", standings
      ${ofLeague} AND status = 'finished' ORDER BY "endedAt" DESC, id LIMIT ${LEAGUE_NIGHTS}`,
      values,
    );
    const exists =
      nights.length > 0 ||
      (await this.source.query<unknown[]>(`SELECT ${ofLeague} LIMIT 1`, values)).length > 0;
    return exists ? nights.reverse() : null;
  }
}
