import { awaitedIn } from '../attendance.js';
import { ORIGINS } from '../origin.js';
import { occupantOf, OPEN_PLACE, placeOf, playersOf, seatingOf } from '../places.js';
import { type Refusal, refuse } from '../refusal.js';
import type { State } from '../state.js';
import type { Occupant } from '../view.js';
import type { Draft } from './draft.js';
import { endMatch } from './hand.js';
import { isRearranged, SeatPlanner } from './seating.js';

/** Who has a place once its player has given it back; null if the match is not worth going on with. */
function successorOf(occupant: Occupant, { view, record }: State): Occupant | null {
  const players = playersOf(view);
  switch (ORIGINS[view.origin.kind].vacated) {
    case 'open':
      return OPEN_PLACE;
    case 'kept':
      return { ...occupant, reserved: false };
    case 'bot': {
      if (players.every(({ id, bot }) => id === occupant.id || bot !== null)) return null;
      const level = players.find(({ bot }) => bot !== null)?.bot ?? 'medium';
      return new SeatPlanner(view.hostId, record.lastBot, []).occupant({ kind: 'bot', level });
    }
  }
}

/** Frees a place in which its player has not played, as far as the match's origin allows. */
export function vacate(draft: Draft, player: Occupant): void {
  const successor = successorOf(occupantOf(player), draft.state);
  if (successor === null) return endMatch(draft, 'abandoned');
  const seats = seatingOf(draft.view).map((seating) => ({
    ...seating,
    players: seating.players.map((occupant) => (occupant.id === player.id ? successor : occupant)),
  }));
  if (isRearranged(draft.view, seats)) draft.emit({ type: 'SeatsChanged', seats });
}

/** Gives back a place that was kept for a player. If the server has dealt them in already, their stand-in keeps it. */
export function decline(draft: Draft, playerId: string): Refusal | undefined {
  const place = placeOf(draft.view, playerId);
  if (place === null || !awaitedIn(draft.state).includes(playerId))
    return refuse('not_seated', 'No place at this table is waiting for you.');
  draft.emit({ type: 'PlaceDeclined', seat: place.seat, playerId });
  if (place.player.reserved || draft.view.status === 'lobby') vacate(draft, place.player);
  return undefined;
}
