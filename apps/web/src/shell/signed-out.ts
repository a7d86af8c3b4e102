import { NertzError } from '@nertz/client';
import { savedOver, Stored } from './stored.js';

interface SignedOut {
  /** Who this browser was. */
  readonly name: string;
  /** The question of how to go on is on the screen. */
  readonly asking: boolean;
}

/** Set from when a token is found dead until its owner signs in again, or chooses to be a new guest. */
export const signedOut = new Stored<SignedOut | null>('nertz.signed-out', (saved) =>
  saved === null ? null : savedOver({ name: '', asking: false }, saved),
);

export const SIGNED_OUT = new NertzError(
  'unauthorized',
  'You have been signed out. You can sign in again in Settings.',
  { status: 401 },
);

/** Waits for someone who was signed out to choose how they go on. It throws if they put the question off. */
export async function askWhoPlays(): Promise<void> {
  const former = signedOut.get();
  if (former === null) return;
  signedOut.set({ ...former, asking: true });
  await new Promise<void>((resolve) => {
    const stop = signedOut.subscribe(() => {
      if (signedOut.get()?.asking) return;
      stop();
      resolve();
    });
  });
  if (signedOut.get() !== null) throw SIGNED_OUT;
}
