import { fold, isOver, type Result, resultsOf, upgradeSetup } from '@nertz/domain';
import { type MatchSummary, type SummaryRow } from '@nertz/protocol';
import type { DataSource } from 'typeorm';
import type { MatchEntity } from './entities/match.entity.js';
import { EventReader } from './event-reader.js';
import { isOutage } from './failures.js';
import { searchKey } from './search-key.js';

export type MatchRow = Omit<MatchEntity, 'code' | 'rematchId'>;

/** The columns of a match that follow from its log. */
export function matchRow({
  summary,
  wakeAt,
  playerIds,
  formerIds,
  presentIds,
  awaitedIds,
}: SummaryRow): MatchRow {
  const { id, hostId, createdAt, seeded, status, visibility, tags, preset, seats, rated } = summary;
  const players = seats.flatMap((seat) => seat.players);
  return {
    id,
    wakeAt,
    summary,
    hostId,
    createdAt,
    seeded,
    status,
    visibility,
    tags: tags.map(searchKey),
    playerIds: [...playerIds],
    formerIds: [...formerIds],
    preset,
    seatCount: seats.length,
    rated,
    open: wakeAt !== null && players.some(({ kind }) => kind === 'open'),
    attended: presentIds.length > 0,
    presentIds: [...presentIds],
    awaitedIds: [...awaitedIds],
  };
}

async function resultsFromLog(matchId: string, source: DataSource): Promise<Result[]> {
  try {
    return resultsOf(fold(await new EventReader(source).read(matchId)));
  } catch (error) {
    // One damaged log must not fail every list that holds its match. The rebuild reports it.
    if (isOutage(error)) throw error;
    return [];
  }
}

/** A row's summary, as of today. One that ended before there were results gets them from its log until it is rebuilt. */
export async function summaryOf(
  { summary, code, rematchId }: Pick<MatchEntity, 'summary' | 'code' | 'rematchId'>,
  source: DataSource,
): Promise<MatchSummary> {
  const { id, ...rest } = upgradeSetup(summary);
  const results = summary.results ?? (isOver(summary) ? await resultsFromLog(id, source) : []);
  return { id, code, ...rest, results, ...(rematchId !== null && { rematchId }) };
}
