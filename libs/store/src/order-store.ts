import { NO_HOST } from '@nertz/domain';
import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';

/**
 * - `end` and `unlist` concern a match.
 * - `rename`, `expel` and `erase` concern a player at a match.
 * - `leave` concerns a player's tournaments, and `erase_again` all that was erased of a player some minutes ago.
 */
export type OrderKind = 'end' | 'unlist' | 'rename' | 'expel' | 'erase' | 'leave' | 'erase_again';

export interface Order {
  readonly kind: OrderKind;
  readonly playerId: string;
  readonly matchId: string;
}

/** An order that one gateway has taken, until `dueAt`. */
export interface TakenOrder extends Order {
  readonly dueAt: number;
}

const NOBODY = NO_HOST;
/** Somebody is waiting for these, so they go before a long erasure's finished matches. */
const AT_ONCE = 0;
const TAKEN_AT_ONCE = 10;
const FIRST_RETRY_MS = 2000;
const MOST_DOUBLINGS = 10;

const AGAIN = 'ON CONFLICT (player_id, match_id, kind) DO UPDATE SET due_at = excluded.due_at, tries = 0';
const COLUMNS = 'kind, player_id AS "playerId", match_id AS "matchId", due_at::float8 AS "dueAt"';

export async function giveOrder(
  manager: EntityManager,
  { kind, playerId = NOBODY, matchId = NOBODY }: Pick<Order, 'kind'> & Partial<Order>,
  dueAt = AT_ONCE,
): Promise<void> {
  await manager.query(`INSERT INTO orders VALUES ($1, $2, $3, $4) ${AGAIN}`, [
    kind,
    playerId,
    matchId,
    dueAt,
  ]);
}

/** One order for each unfinished match that names the player or, to erase, for every such match. */
export async function orderAtMatches(
  manager: EntityManager,
  kind: 'rename' | 'expel' | 'erase',
  playerId: string,
): Promise<void> {
  await manager.query(
    `INSERT INTO orders SELECT $1, $2, id, CASE WHEN wake_at IS NULL THEN $3::bigint ELSE ${AT_ONCE} END FROM matches
    WHERE (host_id = $2 OR player_ids @> ARRAY[$2]::uuid[] OR (former_ids <> '{}' AND former_ids @> ARRAY[$2]::uuid[]))
      AND (wake_at IS NOT NULL OR $1 = 'erase') ${AGAIN}`,
    [kind, playerId, Date.now()],
  );
}

/** Work for any gateway. An order is written with its cause and stays until it is done, so a crash only delays it. */
@Injectable()
export class OrderStore {
  constructor(private readonly source: DataSource) {}

  give(kind: 'end' | 'unlist', matchId: string): Promise<void> {
    return giveOrder(this.source.manager, { kind, matchId });
  }

  /** A few that are due. Each comes due again unless it is finished, after a wait that doubles up to half an hour. */
  take(now: number): Promise<TakenOrder[]> {
    return this.source.query<TakenOrder[]>(
      `WITH taken AS (
        UPDATE orders SET tries = tries + 1, due_at = $1::bigint + (${FIRST_RETRY_MS}::bigint << least(tries, ${MOST_DOUBLINGS}))
        WHERE (player_id, match_id, kind) IN (
          SELECT player_id, match_id, kind FROM orders WHERE due_at <= $1
          ORDER BY due_at LIMIT ${TAKEN_AT_ONCE} FOR UPDATE SKIP LOCKED)
        RETURNING ${COLUMNS}
      ) TABLE taken`,
      [now],
    );
  }

  /** An order that has been given again meanwhile stays. */
  async finish({ kind, playerId, matchId, dueAt }: TakenOrder): Promise<void> {
    await this.source.query(
      'DELETE FROM orders WHERE player_id = $1 AND match_id = $2 AND kind = $3 AND due_at = $4',
      [playerId, matchId, kind, dueAt],
    );
  }

  /** How much has still to be done about a player or a match, leaving aside `erase_again`. */
  async count({ playerId = NOBODY, matchId }: Partial<Omit<Order, 'kind'>>): Promise<number> {
    const [{ count }] = await this.source.query<[{ count: number }]>(
      "SELECT count(*)::integer FROM orders WHERE player_id = $1 AND coalesce(match_id = $2, true) AND kind <> 'erase_again'",
      [playerId, matchId],
    );
    return count;
  }

  async matchesToErase(playerId: string): Promise<string[]> {
    const rows = await this.source.query<{ id: string }[]>(
      "SELECT match_id AS id FROM orders WHERE player_id = $1 AND kind = 'erase'",
      [playerId],
    );
    return rows.map(({ id }) => id);
  }
}
