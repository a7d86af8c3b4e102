import { awaitedIn } from '../attendance.js';
import type { PlacePlan } from '../inputs.js';
import { ORIGINS } from '../origin.js';
import { placeOf, playersOf, seatingOf } from '../places.js';
import { type Refusal, refuse } from '../refusal.js';
import type { Draft } from './draft.js';
import { endMatch } from './hand.js';
import { SeatPlanner } from './seating.js';

/** Takes a player out of a place in which they have not played. It is left open, or a house bot takes it. */
export function vacate(draft: Draft, playerId: string): void {
  const { view, record } = draft.state;
  const players = playersOf(view);
  let successor: PlacePlan = { kind: 'open' };
  if (ORIGINS[view.origin.kind].vacated === 'bot') {
    if (players.every(({ id, bot }) => id === playerId || bot !== null)) return endMatch(draft, 'abandoned');
    successor = { kind: 'bot', level: players.find(({ bot }) => bot !== null)?.bot ?? 'medium' };
  }
  const planner = new SeatPlanner(view.hostId, record.lastBot, []);
  const seats = seatingOf(view).map((seating) => ({
    ...seating,
    players: seating.players.map((occupant) =>
      occupant.id === playerId ? planner.occupant(successor) : occupant,
    ),
  }));
  draft.emit({ type: 'SeatsChanged', seats });
}

/** Gives back a place that was kept for a player. If the server has dealt them in already, their stand-in keeps it. */
export function decline(draft: Draft, playerId: string): Refusal | undefined {
  const place = placeOf(draft.view, playerId);
  if (place === null || !awaitedIn(draft.state).includes(playerId))
    return refuse('not_seated', 'No place at this table is waiting for you.');
  draft.emit({ type: 'PlaceDeclined', seat: place.seat, playerId });
  if (place.player.reserved || draft.view.status === 'lobby') vacate(draft, playerId);
  return undefined;
}
