import { Stored } from './stored.js';

/** A tab that was closed halfway holds the others up for no longer than this. */
const PATIENCE_MS = 15_000;

/** When a tab of this browser began to replace or erase the token; 0 if none is at it. */
const changingSince = new Stored('nertz.changing', (saved) => (typeof saved === 'number' ? saved : 0));

/** The server may hang up on the old token before its answer arrives, which no tab must take for being signed out. */
export async function changingToken(change: () => Promise<void>): Promise<void> {
  changingSince.set(Date.now());
  await change().finally(() => changingSince.set(0));
}

export const tokenSettled = (): Promise<void> =>
  changingSince.until((since) => Math.abs(Date.now() - since) >= PATIENCE_MS, PATIENCE_MS);

/** The token that this browser has asked for in place of its own. It is the only copy if the answer is lost. */
export const askedToken = new Stored('nertz.asked-token', (saved) =>
  typeof saved === 'string' ? saved : '',
);
