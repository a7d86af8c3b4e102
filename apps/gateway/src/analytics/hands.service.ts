import { ratesOf } from '@nertz/analysis';
import { type HandRow, type HandsQuery, LIMITS, type Page } from '@nertz/protocol';
import { ExportStore, type MatchAccessRow, OwedWorkStore, type StoredHand } from '@nertz/store';
import { Injectable } from '@nestjs/common';
import { accepted } from '../http/refused.js';
import { MatchAccess } from '../matches/matches.module.js';
import { COUNTED_BY } from './analytics.service.js';

function rowOf(
  { rivalPoints, ratingBefore, createdAt: _createdAt, ...row }: StoredHand,
  { origin, tags }: MatchAccessRow,
): HandRow {
  const { points } = row;
  return Object.assign(row, ratesOf(row), {
    origin: origin.kind,
    originId: origin.id ?? null,
    tags: [...tags],
    handRank: 1 + rivalPoints.filter((rival) => rival > points).length,
    lead: points - rivalPoints.reduce((sum, rival) => sum + rival, 0) / rivalPoints.length,
    ratingBefore,
  });
}

/** The export of one row for each player and hand. */
@Injectable()
export class HandsService {
  constructor(
    private readonly exports: ExportStore,
    private readonly access: MatchAccess,
    private readonly owed: OwedWorkStore,
  ) {}

  /** Gives workers a moment to add the latest hands. */
  async waitForRows(query: HandsQuery, callerId: string | null): Promise<void> {
    const { cursor, playerId = callerId, matchId } = query;
    if (cursor === undefined) await this.owed.waitFor({ kinds: COUNTED_BY, playerId, matchId });
  }

  async page(query: HandsQuery, limit: number, callerId: string | null): Promise<Page<HandRow>> {
    const { items, nextCursor } = accepted(await this.exports.hands(query, limit, callerId));
    const readable = await this.access.readable(
      items.map((row) => row.matchId),
      callerId,
    );
    return {
      items: items.flatMap((row) => {
        const match = readable.get(row.matchId);
        return match === undefined ? [] : [rowOf(row, match)];
      }),
      nextCursor,
    };
  }

  async *pages(query: HandsQuery, callerId: string | null): AsyncGenerator<HandRow[], void> {
    let { cursor, limit: wanted = Infinity } = query;
    do {
      const page = await this.page({ ...query, cursor }, Math.min(wanted, LIMITS.pageSize), callerId);
      yield page.items;
      wanted -= page.items.length;
      cursor = page.nextCursor ?? undefined;
    } while (cursor !== undefined && wanted > 0);
  }
}
