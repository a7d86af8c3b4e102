import type { TableSnapshot } from '@nertz/client';
import { itemAt, type View } from '@nertz/domain';

/** The snapshot of a table that no server keeps, for the player at one seat. */
export const localSnapshot = (view: View, seat: number): TableSnapshot => ({
  view,
  predicted: view,
  pending: [],
  playerId: itemAt(itemAt(view.seats, seat).players, 0).id,
  seat,
  status: 'connected',
  stalled: false,
  timing: { delayMs: 0, players: [] },
  rematchId: null,
  closure: null,
});
