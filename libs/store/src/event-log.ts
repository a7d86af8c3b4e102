import { randomBytes, randomUUID } from 'node:crypto';
import type { MatchEvent } from '@nertz/domain';
import { type Append, type Claimed, type Owner, UnreadableLog } from '@nertz/protocol';
import type pg from 'pg';
import { commitStatement } from './commit-statement.js';
import { openPool } from './database.js';
import type { EventReader } from './event-reader.js';
import { isDataError, isOutage, isPreparedElsewhere } from './failures.js';

export const LEASE_SECONDS = 5;
const SWEEP_SIZE = 200;

const HAS_NO_OTHER_OWNER = `NOT EXISTS (
  SELECT FROM gateways WHERE gateways.id = match_heads.owner AND gateways.id <> $1 AND expires_at > now())`;

/** One gateway's hold on the log: its lease, its claims and its fenced writes. */
export class EventLog {
  readonly ownerId = randomUUID();
  readonly secret = randomBytes(24).toString('base64url');
  /** Connections of its own, so that no crowd of REST requests can hold up a move or the lease. */
  private readonly pool: pg.Pool;
  /** Nor can a crowd of joins, or the taking over of a dead gateway's matches. */
  private readonly claims: pg.Pool;
  private prepares = true;

  constructor(
    databaseUrl: string,
    private readonly reader: EventReader,
    private readonly onError: (error: unknown) => void,
  ) {
    this.pool = openPool(databaseUrl, 'nertz commits', onError);
    this.claims = openPool(databaseUrl, 'nertz claims', onError);
  }

  /**
   * Ends the leases that cannot be alive: those that have run out, those of whoever had this address before,
   * and all of them if this gateway is known to be `alone`.
   */
  async clearLeases(url: string, alone: boolean): Promise<void> {
    await this.pool.query('DELETE FROM gateways WHERE $2 OR url = $1 OR expires_at < now()', [url, alone]);
  }

  /**
   * Takes or extends the lease. Returns false if it did not hold until now, so that matches may have been lost.
   * @param projections Those that this gateway's commits owe, with their versions.
   */
  async renewLease(url: string, projections: string): Promise<boolean> {
    const { rows } = await this.pool.query<{ held: boolean }>(
      `WITH renewed AS (
        INSERT INTO gateways VALUES ($1, $2, $3, now() + interval '${LEASE_SECONDS} seconds', $4)
        ON CONFLICT (id) DO UPDATE SET expires_at = excluded.expires_at
      ) SELECT EXISTS (SELECT FROM gateways WHERE id = $1 AND expires_at > now()) AS held`,
      [this.ownerId, url, this.secret, projections],
    );
    return rows[0]?.held === true;
  }

  /** Of the given matches, those that another gateway has claimed. */
  async lost(matchIds: readonly string[]): Promise<string[]> {
    return this.ids(
      'SELECT match_id FROM match_heads WHERE match_id = ANY ($2) AND owner IS DISTINCT FROM $1',
      [this.ownerId, matchIds],
    );
  }

  /** The secrets of the other gateways whose leases hold. */
  async peers(): Promise<Set<string>> {
    const { rows } = await this.pool.query<{ secret: string }>(
      'SELECT secret FROM gateways WHERE id <> $1 AND expires_at > now()',
      [this.ownerId],
    );
    return new Set(rows.map(({ secret }) => secret));
  }

  async claim(matchId: string): Promise<Claimed | Owner | null> {
    for (;;) {
      const { rows } = await this.claims.query<{ epoch: number; seq: number; rematch_id: string | null }>(
        `UPDATE match_heads SET epoch = epoch + 1, owner = $1 FROM matches
        WHERE match_id = $2 AND matches.id = match_id AND ${HAS_NO_OTHER_OWNER} RETURNING epoch, seq, rematch_id`,
        [this.ownerId, matchId],
      );
      const [head] = rows;
      if (head !== undefined) return { epoch: head.epoch, seq: head.seq, rematchId: head.rematch_id };
      const owner = await this.holder(matchId);
      // With no url, the owner let go between the two statements.
      if (owner?.url !== null) return owner;
    }
  }

  async ownerOf(matchId: string): Promise<Owner | null> {
    const owner = await this.holder(matchId);
    return owner?.url === null ? null : owner;
  }

  async release(matchId: string, epoch: number): Promise<void> {
    await this.claims.query('UPDATE match_heads SET owner = NULL WHERE match_id = $1 AND epoch = $2', [
      matchId,
      epoch,
    ]);
  }

  async commit(appends: readonly Append[]): Promise<ReadonlySet<string>> {
    try {
      const { name, text, values } = commitStatement(appends);
      return new Set(await this.ids(text, values, this.prepares ? name : undefined));
    } catch (error) {
      if (this.prepares && isPreparedElsewhere(error)) {
        this.prepares = false;
        return this.commit(appends);
      }
      if (!isDataError(error)) throw error;
      const written = new Set<string>();
      if (appends.length === 1) this.onError(error);
      // One match's bad value must not cost the others their moves.
      else for (const append of appends) for (const id of await this.commit([append])) written.add(id);
      return written;
    }
  }

  async read(matchId: string, afterSeq: number, lastSeq: number): Promise<MatchEvent[]> {
    try {
      const events = await this.reader.read(matchId, afterSeq, lastSeq);
      if (events.length < lastSeq - afterSeq)
        throw new Error(`It lacks events from ${afterSeq + 1} to ${lastSeq}`);
      return events;
    } catch (error) {
      throw isOutage(error) ? error : new UnreadableLog(error);
    }
  }

  ownerless(now: number, except: readonly string[]): Promise<string[]> {
    return this.ids(
      `SELECT match_id FROM matches JOIN match_heads ON match_id = matches.id
      WHERE wake_at <= $2 AND match_id <> ALL ($3) AND ${HAS_NO_OTHER_OWNER} 
      ORDER BY attended DESC, wake_at LIMIT ${SWEEP_SIZE}`,
      [this.ownerId, now, except],
    );
  }

  /** Gives up the lease, so that other gateways need not wait for it to run out. */
  async close(): Promise<void> {
    await this.pool.query('DELETE FROM gateways WHERE id = $1', [this.ownerId]).catch(this.onError);
    await Promise.all([this.pool.end(), this.claims.end()]);
  }

  /** Null if there is no such match. */
  private async holder(matchId: string): Promise<Owner | { url: null } | null> {
    const { rows } = await this.claims.query<Owner | { url: null }>(
      `SELECT url, secret FROM match_heads
      LEFT JOIN gateways ON gateways.id = owner AND gateways.id <> $1 AND expires_at > now() WHERE match_id = $2`,
      [this.ownerId, matchId],
    );
    return rows[0] ?? null;
  }

  private async ids(text: string, values: unknown[], name?: string): Promise<string[]> {
    const { rows } = await this.pool.query<{ match_id: string }>({ name, text, values });
    return rows.map((row) => row.match_id);
  }
}
