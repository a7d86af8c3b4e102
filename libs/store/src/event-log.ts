import { randomBytes, randomUUID } from 'node:crypto';
import type { MatchEvent } from '@nertz/domain';
import type { Append, Claimed, Owner } from '@nertz/protocol';
import pg from 'pg';
import { commitStatement } from './commit-statement.js';
import { CONNECT_TIMEOUT_MS } from './database.js';
import type { EventReader } from './event-reader.js';
import { isDataError } from './failures.js';

const LEASE_SECONDS = 5;
const QUERY_TIMEOUT_MS = 10_000;
const SWEEP_SIZE = 200;

const HAS_NO_OTHER_OWNER = `NOT EXISTS (
  SELECT FROM gateways WHERE gateways.id = match_heads.owner AND gateways.id <> $1 AND expires_at > now())`;

/** One gateway's hold on the log: its lease, its claims and its fenced writes. */
export class EventLog {
  readonly ownerId = randomUUID();
  readonly secret = randomBytes(24).toString('base64url');
  /** Connections of its own, so that no crowd of REST requests can hold up a move or the lease. */
  private readonly pool: pg.Pool;

  constructor(
    databaseUrl: string,
    private readonly reader: EventReader,
    private readonly onError: (error: unknown) => void,
  ) {
    this.pool = new pg.Pool({
      connectionString: databaseUrl,
      max: 4,
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
      query_timeout: QUERY_TIMEOUT_MS,
    });
    this.pool.on('error', onError);
  }

  /**
   * Ends the leases that cannot be alive: those that have run out, those of whoever had this address before,
   * and all of them if this gateway is known to be `alone`.
   */
  async clearLeases(url: string, alone: boolean): Promise<void> {
    await this.pool.query('DELETE FROM gateways WHERE $2 OR url = $1 OR expires_at < now()', [url, alone]);
  }

  /** Takes or extends the lease. Returns false if it did not hold until now, so that matches may have been lost. */
  async renewLease(url: string): Promise<boolean> {
    const { rows } = await this.pool.query<{ held: boolean }>(
      `WITH renewed AS (
        INSERT INTO gateways VALUES ($1, $2, $3, now() + interval '${LEASE_SECONDS} seconds')
        ON CONFLICT (id) DO UPDATE SET expires_at = excluded.expires_at
      ) SELECT EXISTS (SELECT FROM gateways WHERE id = $1 AND expires_at > now()) AS held`,
      [this.ownerId, url, this.secret],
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

  async claim(matchId: string): Promise<Claimed | Owner | null> {
    for (;;) {
      const claimed = await this.pool.query<{ epoch: number; seq: number; rematch_id: string | null }>(
        `UPDATE match_heads SET epoch = epoch + 1, owner = $1 FROM matches
        WHERE match_id = $2 AND matches.id = match_id AND ${HAS_NO_OTHER_OWNER} RETURNING epoch, seq, rematch_id`,
        [this.ownerId, matchId],
      );
      const [head] = claimed.rows;
      if (head !== undefined) {
        return {
          epoch: head.epoch,
          events: await this.read(matchId, 0, head.seq),
          rematchId: head.rematch_id,
        };
      }
      const { rows } = await this.pool.query<Owner | { url: null }>(
        'SELECT url, secret FROM match_heads LEFT JOIN gateways ON gateways.id = owner WHERE match_id = $1',
        [matchId],
      );
      const [owner = null] = rows;
      // With no url, the owner let go between the two statements.
      if (owner?.url !== null) return owner;
    }
  }

  async release(matchId: string, epoch: number): Promise<void> {
    await this.pool.query('UPDATE match_heads SET owner = NULL WHERE match_id = $1 AND epoch = $2', [
      matchId,
      epoch,
    ]);
  }

  async commit(appends: readonly Append[]): Promise<ReadonlySet<string>> {
    try {
      const { text, values } = commitStatement(appends);
      return new Set(await this.ids(text, values));
    } catch (error) {
      if (!isDataError(error)) throw error;
      const written = new Set<string>();
      if (appends.length === 1) this.onError(error);
      // One match's bad value must not cost the others their moves.
      else for (const append of appends) for (const id of await this.commit([append])) written.add(id);
      return written;
    }
  }

  read(matchId: string, afterSeq: number, lastSeq: number): Promise<MatchEvent[]> {
    return this.reader.read(matchId, afterSeq, lastSeq);
  }

  unattended(now: number, except: readonly string[]): Promise<string[]> {
    return this.ids(
      `SELECT match_id FROM matches JOIN match_heads ON match_id = matches.id
      WHERE wake_at <= $2 AND match_id <> ALL ($3) AND ${HAS_NO_OTHER_OWNER} ORDER BY wake_at LIMIT ${SWEEP_SIZE}`,
      [this.ownerId, now, except],
    );
  }

  /** Gives up the lease, so that other gateways need not wait for it to run out. */
  async close(): Promise<void> {
    await this.pool.query('DELETE FROM gateways WHERE id = $1', [this.ownerId]).catch(this.onError);
    await this.pool.end();
  }

  private async ids(text: string, values: unknown[]): Promise<string[]> {
    const { rows } = await this.pool.query<{ match_id: string }>(text, values);
    return rows.map((row) => row.match_id);
  }
}
