import type { Occupant, Seating } from './view.js';

/** What every name of an erased account becomes. */
export const FORMER_PLAYER = 'Former player';

/** The fields, of any event or summary, that hold what a player wrote. */
interface Written {
  readonly seats?: readonly Seating[];
  readonly player?: Occupant;
  readonly playerId?: string;
  readonly name?: string;
  readonly title?: string | null;
}

/** The events that have such fields. */
export const EVENTS_WITH_TEXT = [
  'MatchCreated',
  'MatchEdited',
  'SeatsChanged',
  'MatchStarted',
  'SeatTaken',
  'PlayerRenamed',
] as const;

/** An event or a summary without a player's name and, if they are the match's host, without its title and tags. */
export function withoutPlayer<Value extends object>(value: Value, playerId: string, hostId: string): Value {
  const { seats, player, name, title, playerId: subject } = value as Written;
  const unnamed = (one: Occupant): Occupant => (one.id === playerId ? { ...one, name: FORMER_PLAYER } : one);
  return {
    ...value,
    ...(seats && { seats: seats.map((seat) => ({ ...seat, players: seat.players.map(unnamed) })) }),
    ...(player && { player: unnamed(player) }),
    ...(name !== undefined && subject === playerId && { name: FORMER_PLAYER }),
    ...(title !== undefined && hostId === playerId && { title: null, tags: [] }),
  };
}
