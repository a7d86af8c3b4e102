import type { TableSnapshot } from '@nertz/client';
import { attendeesOf, STAND_IN_AFTER_MS } from '@nertz/domain';
import { useElapsed } from '../shell/use-elapsed.js';

export interface LinkState {
  readonly inTouch: boolean;
  /** A move that is made now can still count. */
  readonly takesMoves: boolean;
}

/**
 * A table pauses when its last player drops, and refuses whatever they did meanwhile. One that others keep going
 * takes late moves, until a stand-in has the cards.
 */
export function useLink({ status, stalled, view, playerId }: TableSnapshot): LinkState {
  const inTouch = status !== 'reconnecting' && !stalled;
  const longGone = useElapsed(STAND_IN_AFTER_MS, !inTouch);
  const keptGoing = attendeesOf(view).some(({ id, present }) => present && id !== playerId);
  return { inTouch, takesMoves: inTouch || (keptGoing && !longGone) };
}
