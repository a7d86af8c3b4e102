import { gunzipSync } from 'node:zlib';
import { FORMAT_VERSION, type MatchEvent, upgradeEvent } from '@nertz/domain';
import { LOG_PAGE } from '@nertz/protocol';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { EventEntity } from './entities/event.entity.js';
import { blockOf, EVENT_ROWS, IS_OUTLINE } from './log-layout.js';

/** A deal is ten times the size of a move. */
const OUTLINE_PAGE = 50;
const LAST_POSSIBLE_SEQ = 2 ** 31 - 1;

type Row = Pick<EventEntity, 'version' | 'body'>;
type Block = Pick<EventEntity, 'version'> & { readonly body: null; readonly gzip: Buffer };

const rowsIn = ({ version, gzip }: Block): Row[] =>
  (JSON.parse(gunzipSync(gzip).toString()) as MatchEvent[]).map((body) => ({ version, body }));

function eventOf({ version, body }: Row): MatchEvent {
  if (version !== FORMAT_VERSION)
    throw new Error(`Event ${body.seq} is in format ${version}, which needs a newer nertz`);
  return upgradeEvent(body);
}

async function whole(pages: AsyncIterable<MatchEvent[]>): Promise<MatchEvent[]> {
  const events: MatchEvent[] = [];
  for await (const page of pages) events.push(...page);
  return events;
}

/** Reads the log, in short pages. */
@Injectable()
export class EventReader {
  constructor(private readonly source: DataSource) {}

  read(matchId: string, afterSeq?: number, lastSeq?: number): Promise<MatchEvent[]> {
    return whole(this.pages(matchId, afterSeq, lastSeq));
  }

  /** No page is empty. */
  async *pages(
    matchId: string,
    afterSeq = 0,
    lastSeq = LAST_POSSIBLE_SEQ,
  ): AsyncGenerator<MatchEvent[], void> {
    for (let after = afterSeq; after < lastSeq; after += LOG_PAGE) {
      const page = await this.page(matchId, after, Math.min(after + LOG_PAGE, lastSeq));
      if (page.length > 0) yield page;
      if (page.length < LOG_PAGE) return;
    }
  }

  /** The `seq` of the latest event; 0 if there is no such match. */
  async head(matchId: string): Promise<number> {
    const [row] = await this.source.query<{ seq: number }[]>(
      'SELECT seq FROM match_heads WHERE match_id = $1',
      [matchId],
    );
    return row?.seq ?? 0;
  }

  /** The `seq` of a finished hand's `HandEnded`. */
  async endOfHand(matchId: string, hand: number): Promise<number> {
    const [ended] = await this.source.query<{ seq: number }[]>(
      `SELECT seq FROM ${EVENT_ROWS} WHERE match_id = $1 AND type = 'HandEnded' AND ${IS_OUTLINE}
      ORDER BY seq OFFSET $2 LIMIT 1`,
      [matchId, hand - 1],
    );
    if (ended === undefined) throw new Error(`Hand ${hand} has not ended`);
    return ended.seq;
  }

  /** The log up to one event, without the moves of the hands before that event's. */
  readHand(matchId: string, lastSeq?: number): Promise<MatchEvent[]> {
    return whole(this.handPages(matchId, lastSeq));
  }

  /** `readHand`, a page at a time. */
  async *handPages(matchId: string, lastSeq = LAST_POSSIBLE_SEQ): AsyncGenerator<MatchEvent[], void> {
    const [dealt] = await this.source.query<{ seq: number }[]>(
      `SELECT seq FROM ${EVENT_ROWS} WHERE match_id = $1 AND seq < $2 AND type = 'HandDealt' AND ${IS_OUTLINE}
      ORDER BY seq DESC LIMIT 1`,
      [matchId, lastSeq],
    );
    const dealtSeq = dealt?.seq ?? 0;
    for (let after = 0; after < dealtSeq;) {
      const rows = await this.source.query<Row[]>(
        `SELECT version, body FROM ${EVENT_ROWS} WHERE match_id = $1 AND seq > $2 AND seq <= $3 AND ${IS_OUTLINE}
        ORDER BY seq LIMIT ${OUTLINE_PAGE}`,
        [matchId, after, dealtSeq],
      );
      yield rows.map(eventOf);
      after = rows.at(-1)?.body.seq ?? dealtSeq;
    }
    yield* this.pages(matchId, dealtSeq, lastSeq);
  }

  /** One statement, because the match may be archived between two. */
  private async page(matchId: string, afterSeq: number, lastSeq: number): Promise<MatchEvent[]> {
    const found = await this.source.query<(Row | Block)[]>(
      `SELECT version, body, NULL AS gzip FROM ${EVENT_ROWS} WHERE match_id = $1 AND seq > $2 AND seq <= $3
      UNION ALL SELECT version, NULL, gzip FROM archived_moves WHERE match_id = $1 AND block BETWEEN $4 AND $5`,
      [matchId, afterSeq, lastSeq, blockOf(afterSeq + 1), blockOf(lastSeq)],
    );
    const isWanted = ({ body }: Row): boolean => body.seq > afterSeq && body.seq <= lastSeq;
    return found
      .flatMap((row) => (row.body === null ? rowsIn(row).filter(isWanted) : row))
      .sort((one, other) => one.body.seq - other.body.seq)
      .map(eventOf);
  }
}
