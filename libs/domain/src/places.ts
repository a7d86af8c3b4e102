import { ORIGINS } from './origin.js';
import type { Occupant, PlayerView, Seating, View } from './view.js';

export interface Place {
  readonly seat: number;
  readonly player: PlayerView;
}

export const OPEN_PLACE: Occupant = {
  id: null,
  name: null,
  kind: 'open',
  bot: null,
  paceMs: null,
  reserved: false,
};

export function placeOf(view: View, playerId: string): Place | null {
  let seat = 0;
  for (const { players } of view.seats) {
    for (const player of players) if (player.id === playerId) return { seat, player };
    seat++;
  }
  return null;
}

export const playersOf = (view: View): PlayerView[] => view.seats.flatMap(({ players }) => players);

/** Nobody has taken the place yet: it is open, or kept for someone who has not come. */
export const isVacant = (occupant: Occupant): boolean => occupant.kind === 'open' || occupant.reserved;

export const isFull = (view: View): boolean => !playersOf(view).some(isVacant);

/** House bots hold every place. */
export const isBotMatch = ({ seats }: { readonly seats: readonly Seating[] }): boolean =>
  seats.every(({ players }) => players.every(({ bot }) => bot !== null));

/** The accounts that hold a place and have not resigned. */
export const stillPlaying = (view: View): PlayerView[] =>
  playersOf(view).filter((player) => !isVacant(player) && player.bot === null && !player.resigned);

/** Those whose presence keeps a match going: its humans and, where it has none or its kind says so, its users' own bots. */
export function attendeesOf(view: View): PlayerView[] {
  const accounts = playersOf(view).filter(
    ({ id, bot, resigned }) => id !== null && bot === null && !resigned,
  );
  const humans = accounts.filter(({ kind }) => kind === 'human');
  return humans.length > 0 && !ORIGINS[view.origin.kind].botsPlayOn ? humans : accounts;
}

export const occupantOf = ({ id, name, kind, bot, paceMs, reserved }: Occupant): Occupant => ({
  id,
  name,
  kind,
  bot,
  paceMs,
  reserved,
});

export const seatingOf = (view: View): Seating[] =>
  view.seats.map(({ players, nertzPileSize }) => ({ players: players.map(occupantOf), nertzPileSize }));
