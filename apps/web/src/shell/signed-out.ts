import { NertzError } from '@nertz/client';
import { savedOver, Stored } from './stored.js';

export interface SignedOut {
  /** Who this browser was; empty if only its cookie was left. */
  readonly name: string;
  /** The question of how to go on is on the screen. */
  readonly asking: boolean;
  readonly banned: boolean;
  /** A banned player's token, which works again if the ban is lifted; otherwise empty. */
  readonly token: string;
}

/** Set from when a token is found dead or banned until its owner signs in again, or chooses to be a new guest. */
export const signedOut = new Stored<SignedOut | null>('nertz.signed-out', (saved) =>
  saved === null ? null : savedOver({ name: '', asking: false, banned: false, token: '' }, saved),
);

const SIGNED_OUT = new NertzError(
  'unauthorized',
  'You have been signed out. You can sign in again in Settings.',
  { status: 401 },
);

const BANNED = new NertzError('banned', 'This account is banned.', { status: 403 });

/** Why nothing can be done as a player just now; null for a plain visitor. */
export function lockOut(): NertzError | null {
  const former = signedOut.get();
  return former && (former.banned ? BANNED : SIGNED_OUT);
}

/** Waits for someone who was signed out to choose how they go on. It throws if they put the question off. */
export async function askWhoPlays(): Promise<void> {
  const former = signedOut.get();
  if (former === null) return;
  signedOut.set({ ...former, asking: true });
  await signedOut.until((now) => !now?.asking);
  const reason = lockOut();
  if (reason !== null) throw reason;
}
