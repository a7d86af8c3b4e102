import type { SeatRequest } from '@nertz/client';
import type { Occupant } from '@nertz/domain';
import type { PlaceRequest } from '@nertz/protocol';

/** The request that keeps a place as it is. */
export function keep({ id, bot, paceMs }: Occupant): PlaceRequest {
  if (bot !== null) return { kind: 'bot', level: bot, paceMs: paceMs ?? undefined };
  return id === null ? { kind: 'open' } : { kind: 'player', playerId: id };
}

export function seatRequest(places: readonly PlaceRequest[], nertzPileSize: number | null): SeatRequest {
  const [first = { kind: 'open' }, partner] = places;
  return { ...first, partner, nertzPileSize };
}
