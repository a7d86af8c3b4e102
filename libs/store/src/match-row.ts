import { isHouseBotId } from '@nertz/domain';
import type { Append } from '@nertz/protocol';
import type { MatchEntity } from './entities/match.entity.js';

export type MatchRow = Omit<MatchEntity, 'code' | 'rematchId'>;

/** The columns of a match that follow from its log. */
export function matchRow({ summary, wakeAt }: NonNullable<Append['summaryRow']>): MatchRow {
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
    tags,
    playerIds: players.flatMap((player) =>
      player.id === null || isHouseBotId(player.id) ? [] : [player.id],
    ),
    preset,
    seatCount: seats.length,
    rated,
    open: wakeAt !== null && players.some(({ kind }) => kind === 'open'),
  };
}
