import type { LiveTable, TableSnapshot } from '@nertz/client';
import { controllerOf, placeOf, type PlayerView, type View } from '@nertz/domain';
import { useIdentity } from '../shell/identity.js';

/** What every part of a match's page is given. */
export interface LiveTableProps {
  readonly table: LiveTable;
  readonly snapshot: TableSnapshot;
}

/** This browser's player, with their pending commands applied; null for a watcher. */
export const ownPlayer = ({ predicted, playerId }: TableSnapshot): PlayerView | null =>
  placeOf(predicted, playerId ?? '')?.player ?? null;

export const useIsHost = ({ hostId }: View): boolean => useIdentity()?.id === hostId;

/** The host, or the organiser of a tournament's table. */
export const useMayEnd = (view: View): boolean => useIdentity()?.id === controllerOf(view);
