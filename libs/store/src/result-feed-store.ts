import type { ResultFeed, ResultsQuery } from '@nertz/protocol';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { MatchEntity } from './entities/match.entity.js';
import { filterMatches, listableBy } from './match-filter.js';
import { summaryOf } from './match-row.js';

/** Any number will do, as long as every process uses the same. */
const FEED_LOCK = 0x66656564;
/** Word for word the condition of the index `matches_unnumbered`. */
const IS_UNNUMBERED = 'wake_at IS NULL AND result_number IS NULL';

/**
 * The matches that are over, in one order for good. A match gets its number only after its end is committed, and
 * numbers are given under a lock. So a lower number never appears after a higher one, whichever commit was slow.
 */
@Injectable()
export class ResultFeedStore {
  constructor(private readonly source: DataSource) {}

  async numberEnded(): Promise<void> {
    if (
      (await this.source.query<unknown[]>(`SELECT FROM matches WHERE ${IS_UNNUMBERED} LIMIT 1`)).length === 0
    )
      return;
    await this.source.transaction(async (manager) => {
      await manager.query('SELECT pg_advisory_xact_lock($1)', [FEED_LOCK]);
      await manager.query(
        `WITH numbered AS MATERIALIZED (
          SELECT id, nextval('result_numbers') AS number
          FROM (SELECT id FROM matches WHERE ${IS_UNNUMBERED} ORDER BY (summary ->> 'endedAt')::bigint, id) AS ended
        ) UPDATE matches SET result_number = number FROM numbered WHERE matches.id = numbered.id`,
      );
    });
  }

  /** Public matches and the caller's own. */
  async read({ after, limit, ...filter }: ResultsQuery, callerId: string | null): Promise<ResultFeed> {
    await this.numberEnded();
    const from = Number(after ?? 0);
    const [{ latest }] = await this.source.query<[{ latest: string }]>(
      'SELECT greatest(max(result_number), $1) AS latest FROM matches',
      [from],
    );
    const query = this.source
      .createQueryBuilder(MatchEntity, 'match')
      .addSelect('match.result_number', 'number')
      .where('match.result_number > :afterNumber AND match.result_number <= :latest', {
        afterNumber: from,
        latest,
      });
    listableBy(query, callerId);
    filterMatches(query, filter);
    const { entities, raw } = await query
      .orderBy('match.result_number')
      .limit(limit)
      .getRawAndEntities<{ number: string }>();
    return {
      items: await Promise.all(entities.map((row) => summaryOf(row, this.source))),
      // Short of a full page, nothing up to the latest is left, and the next poll need not look at it again.
      nextAfter: raw[limit - 1]?.number ?? latest,
    };
  }
}
