import { isOver, isVacant, type Seating, type View } from '@nertz/domain';

type Match = Pick<View, 'hostId' | 'status'> & { readonly seats: readonly Seating[] };

/** Whether someone can only be there to watch: they neither host nor play, and there is no place that they might take. */
export function isWatcher(match: Match, playerId: string | null): boolean {
  if (playerId === null) return true;
  const places = match.seats.flatMap(({ players }) => players);
  if (match.hostId === playerId || places.some(({ id }) => id === playerId)) return false;
  return isOver(match) || !places.some(isVacant);
}
