import type { LiveTable } from '@nertz/client';
import { isProgress, type LiveEvent } from '@nertz/domain';

const STEPS: readonly LiveEvent['type'][] = ['HandDealt', 'HandEnded', 'StocksReset', 'MatchResumed'];
const isStep = (event: LiveEvent): boolean =>
  event.type === 'CardPlayed' || event.type === 'CardMoved' ? isProgress(event) : STEPS.includes(event.type);

/** Gives a function that tells for how many ms the table has now kept its players waiting. */
export function timeWaits(table: LiveTable): () => number {
  let movedAt = table.now();
  let wasConnected = true;
  const isConnected = (): boolean => table.snapshot().status === 'connected';
  table.on('events', (events) => {
    if (events.some(isStep)) movedAt = table.now();
  });
  table.on('change', () => {
    // An outage is nobody's fault, and the others need time to come back from it.
    if (!wasConnected) movedAt = table.now();
    wasConnected = isConnected();
  });
  return () => {
    if (!isConnected()) return 0;
    const { heldUpSince, heldUpMs } = table.view.waits;
    // A hand's pauses add up, as they do when the server judges whether resigning is free.
    return heldUpSince === null ? table.now() - movedAt : table.now() - heldUpSince + heldUpMs;
  };
}
