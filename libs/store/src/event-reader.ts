import { FORMAT_VERSION, type MatchEvent, upgradeEvent } from '@nertz/domain';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { EventEntity } from './entities/event.entity.js';

const PAGE = 5000;
const LAST_POSSIBLE_SEQ = 2 ** 31 - 1;

/** Word for word the condition of the index `events_outline`. */
const IS_OUTLINE = "type NOT IN ('StockTurned', 'StockRecycled', 'CardPlayed', 'CardMoved', 'RaceLost')";

type Row = Pick<EventEntity, 'version' | 'body'>;

function eventOf({ version, body }: Row): MatchEvent {
  if (version !== FORMAT_VERSION)
    throw new Error(`Event ${body.seq} is in format ${version}, which needs a newer nertz`);
  return upgradeEvent(body);
}

/** Reads the log, in short pages. */
@Injectable()
export class EventReader {
  constructor(private readonly source: DataSource) {}

  async read(matchId: string, afterSeq = 0, lastSeq = LAST_POSSIBLE_SEQ): Promise<MatchEvent[]> {
    const events: MatchEvent[] = [];
    for (let after = afterSeq; after < lastSeq; after += PAGE) {
      const rows = await this.source.query<Row[]>(
        'SELECT version, body FROM events WHERE match_id = $1 AND seq > $2 AND seq <= $3 ORDER BY seq',
        [matchId, after, Math.min(after + PAGE, lastSeq)],
      );
      for (const row of rows) events.push(eventOf(row));
      if (rows.length < PAGE) break;
    }
    return events;
  }

  /** `readHand`, by the number of a hand that has ended. */
  async readFinishedHand(matchId: string, hand: number): Promise<MatchEvent[]> {
    const [ended] = await this.source.query<{ seq: number }[]>(
      `SELECT seq FROM events WHERE match_id = $1 AND type = 'HandEnded' AND ${IS_OUTLINE}
      ORDER BY seq OFFSET $2 LIMIT 1`,
      [matchId, hand - 1],
    );
    if (ended === undefined) throw new Error(`Hand ${hand} has not ended`);
    return this.readHand(matchId, ended.seq);
  }

  /** The log up to one event, without the moves of the hands before that event's. */
  async readHand(matchId: string, lastSeq = LAST_POSSIBLE_SEQ): Promise<MatchEvent[]> {
    const rows = await this.source.query<Row[]>(
      `SELECT version, body FROM events WHERE match_id = $1 AND seq < $2 AND ${IS_OUTLINE} ORDER BY seq`,
      [matchId, lastSeq],
    );
    const outline = rows.map(eventOf);
    const before = outline.slice(0, outline.findLastIndex(({ type }) => type === 'HandDealt') + 1);
    return before.concat(await this.read(matchId, before.at(-1)?.seq, lastSeq));
  }
}
