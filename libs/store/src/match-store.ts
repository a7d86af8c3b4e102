import { type Refusal, upgradeSetup } from '@nertz/domain';
import {
  amended,
  type Append,
  isId,
  type MatchQuery,
  type MatchSummary,
  type Page,
  type SummaryRow,
} from '@nertz/protocol';
import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager, In, IsNull, Not, type Repository } from 'typeorm';
import { commitStatement } from './commit-statement.js';
import { BAD_CURSOR, ID_PATTERN, keysIn, pageFrom, TIME_PATTERN } from './cursors.js';
import { MatchEntity } from './entities/match.entity.js';
import { newInviteCode, readInviteCode } from './invite-code.js';
import { filterMatches, listableBy } from './match-filter.js';
import { type MatchRow, matchRow, summaryOf } from './match-row.js';
import { filterRivals } from './player-filter.js';
import { lockMatch } from './revision-store.js';

async function insertWithFreeCode(manager: EntityManager, row: MatchRow): Promise<string> {
  for (;;) {
    const code = newInviteCode();
    const insert = manager
      .createQueryBuilder()
      .insert()
      .into(MatchEntity)
      .values({ ...row, code });
    const { raw } = (await insert.orIgnore().returning('code').updateEntity(false).execute()) as {
      raw: unknown[];
    };
    if (raw.length > 0) return code;
  }
}

async function insertMatch(
  manager: EntityManager,
  append: Append,
  ownerId: string | null,
): Promise<MatchEntity> {
  const { matchId, epoch, summaryRow } = append;
  if (summaryRow === null) throw new Error('A new match needs a summary');
  const row = matchRow(summaryRow);
  const code = await insertWithFreeCode(manager, row);
  await manager.query('INSERT INTO match_heads VALUES ($1, 0, $2, $3)', [matchId, epoch, ownerId]);
  const { text, values } = commitStatement([append]);
  await manager.query(text, values);
  return { ...row, code, rematchId: null };
}

/**
 * Takes, in the transaction that writes a match, whatever must be taken once only, such as the seekers whom it seats.
 * If it gives false, nothing is written.
 */
export type Claim = (manager: EntityManager, matchId: string) => Promise<boolean>;

class ClaimLost extends Error {}

/** A match has one rematch. */
export const asRematchOf =
  (id: string): Claim =>
  async (manager, rematchId) =>
    (await manager.update(MatchEntity, { id, rematchId: IsNull() }, { rematchId })).affected === 1;

export type MatchAccessRow = Pick<
  MatchSummary,
  'id' | 'origin' | 'seats' | 'visibility' | 'hostId' | 'tags'
> & {
  readonly playerIds: readonly string[];
};

@Injectable()
export class MatchStore {
  private readonly rows: Repository<MatchEntity>;

  constructor(private readonly source: DataSource) {
    this.rows = source.getRepository(MatchEntity);
  }

  /** Writes a new match and its first events, under the lease of `ownerId`. Null if its claim is lost. */
  create(append: Append, ownerId: string, claim?: Claim): Promise<MatchSummary | null> {
    return this.unlessClaimLost(async (manager) => {
      const row = await insertMatch(manager, append, ownerId);
      if (claim !== undefined && !(await claim(manager, append.matchId))) throw new ClaimLost();
      return summaryOf(row, this.source);
    });
  }

  /** Writes all of these matches or, if the claim is lost, none. They have no owner until somebody asks for them. */
  async createAll(
    appends: readonly Append[],
    claim: (manager: EntityManager) => Promise<boolean>,
  ): Promise<boolean> {
    const created = await this.unlessClaimLost(async (manager) => {
      for (const append of appends) await insertMatch(manager, append, null);
      if (!(await claim(manager))) throw new ClaimLost();
      return true;
    });
    return created ?? false;
  }

  /** Lets a match have another rematch, if `rematchId` is still its own. */
  async dropRematch(id: string, rematchId: string): Promise<void> {
    await this.rows.update({ id, rematchId }, { rematchId: null });
  }

  /** Writes a match's row again, unless its log has gone past `seq`: then the commit has written a newer one, or will. */
  rewrite(summaryRow: SummaryRow, seq: number): Promise<void> {
    return this.source.transaction(async (manager) => {
      const match = await lockMatch(manager, summaryRow.summary.id);
      if (match?.seq !== seq) return;
      const summary = amended(summaryRow.summary, match.amendments);
      const { id, wakeAt: _wakeAt, ...row } = matchRow({ ...summaryRow, summary });
      await manager.update(MatchEntity, { id }, row);
    });
  }

  /** It rises whenever the match's past changes, so that what was made from an earlier reading is known to be stale. */
  async revisionOf(id: string): Promise<number | undefined> {
    const [row] = await this.source.query<{ revision: number }[]>(
      'SELECT revision FROM matches WHERE id = $1',
      [id],
    );
    return row?.revision;
  }

  /** What decides who may see each of these matches. */
  async accessTo(ids: readonly string[]): Promise<MatchAccessRow[]> {
    const rows = await this.rows.findBy({ id: In(ids) });
    return rows.map(({ id, summary, playerIds }) => ({ ...upgradeSetup(summary), id, playerIds }));
  }

  async find(id: string): Promise<MatchSummary | null> {
    if (!isId(id)) return null;
    // Nearly every request and join begins here, and the query builder would cost more than all the rest of one.
    const [row] = await this.source.query<Pick<MatchEntity, 'summary' | 'code' | 'rematchId'>[]>(
      'SELECT summary, code, rematch_id AS "rematchId" FROM matches WHERE id = $1',
      [id],
    );
    return row === undefined ? null : summaryOf(row, this.source);
  }

  /** The unfinished match with this invite code, however it was typed. */
  async findByCode(typed: string): Promise<MatchSummary | null> {
    const code = readInviteCode(typed);
    if (code === null) return null;
    const row = await this.rows.findOneBy({ code, wakeAt: Not(IsNull()) });
    return row === null ? null : summaryOf(row, this.source);
  }

  /** The newest of the unfinished matches in which a player has a place. */
  async unfinishedOf(playerId: string, limit: number): Promise<string[]> {
    const rows = await this.source.query<{ id: string }[]>(
      `SELECT id FROM matches WHERE player_ids @> ARRAY[$1]::uuid[] AND wake_at IS NOT NULL
      ORDER BY created_at DESC LIMIT $2`,
      [playerId, limit],
    );
    return rows.map(({ id }) => id);
  }

  /** How many unfinished matches a player hosts, and how many of those have only bots. */
  async countUnfinished(hostId: string): Promise<{ all: number; botsAlone: number }> {
    const [counts] = await this.source.query<[{ all: number; botsAlone: number }]>(
      `SELECT count(*)::int AS "all", (count(*) FILTER (WHERE player_ids = '{}' AND NOT open))::int AS "botsAlone"
      FROM matches WHERE host_id = $1 AND wake_at IS NOT NULL`,
      [hostId],
    );
    return counts;
  }

  /** Public matches and the caller's own, newest first. */
  async list(filter: MatchQuery, callerId: string | null): Promise<Page<MatchSummary> | Refusal> {
    const query = this.rows.createQueryBuilder('match');
    listableBy(query, callerId);
    filterMatches(query, filter);
    if (filter.open !== undefined) query.andWhere('match.open = :open', { open: filter.open });
    if (filter.over !== undefined) query.andWhere(`match.wake_at IS ${filter.over ? 'NULL' : 'NOT NULL'}`);
    if (filter.attended !== undefined)
      query.andWhere('match.attended = :attended', { attended: filter.attended });
    if ((filter.opponent ?? filter.rivals) !== undefined) {
      const own = this.source.createQueryBuilder().select('true').from('player_matches', 'own');
      filterRivals(own.where('own.match_id = match.id'), filter);
      if (filter.playerId !== undefined) own.andWhere('own.player_id = :playerId');
      query.andWhereExists(own);
    }
    if (filter.cursor !== undefined) {
      const [createdAt, id] = keysIn(filter.cursor, TIME_PATTERN, ID_PATTERN) ?? [];
      if (id === undefined) return BAD_CURSOR;
      query.andWhere('(match.created_at, match.id) < (:createdAt, :id)', { createdAt, id });
    }
    query.orderBy('match.created_at', 'DESC').addOrderBy('match.id', 'DESC');
    const rows = await query.limit(filter.limit + 1).getMany();
    const { items, nextCursor } = pageFrom(
      rows,
      filter.limit,
      (row) => summaryOf(row, this.source),
      ({ createdAt, id }) => [createdAt, id],
    );
    return { items: await Promise.all(items), nextCursor };
  }

  private unlessClaimLost<Result>(
    write: (manager: EntityManager) => Promise<Result>,
  ): Promise<Result | null> {
    return this.source
      .transaction(write)
      .catch((error: unknown) => (error instanceof ClaimLost ? null : Promise.reject(error)));
  }
}
