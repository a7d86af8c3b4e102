import { NertzClient, NertzError } from '@nertz/client';
import { SITE_URL } from './base-path.js';
import { guestName } from './guest-name.js';
import { savedOver, Stored, useStored } from './stored.js';

export interface Identity {
  readonly id: string;
  readonly name: string;
  readonly token: string;
}

const identity = new Stored<Identity | null>('nertz.player', (saved) => {
  const player = savedOver({ id: '', name: '', token: '' }, saved);
  return player.id === '' || player.token === '' ? null : player;
});

/** The API, as whoever is signed in to this browser. */
export const client = new NertzClient({ url: SITE_URL, token: identity.get()?.token });
identity.subscribe(() => {
  client.token = identity.get()?.token;
});

export const useIdentity = (): Identity | null => useStored(identity);

export const signIn = ({ id, name, token }: Identity): void => identity.set({ id, name, token });

export const isUnauthorized = (error: unknown): boolean =>
  error instanceof NertzError && error.code === 'unauthorized';

/** Runs a request, and once more as nobody if the server no longer knows the saved token. */
export async function asVisitor<Result>(request: () => Promise<Result>): Promise<Result> {
  const token = identity.get()?.token;
  try {
    return await request();
  } catch (error) {
    if (token === undefined || !isUnauthorized(error)) throw error;
    if (identity.get()?.token === token) identity.set(null);
    return request();
  }
}

let signingUp: Promise<void> | null = null;

function signUp(name: string): Promise<void> {
  signingUp ??= client
    .signUp({ name })
    .then(signIn)
    .finally(() => (signingUp = null));
  return signingUp;
}

/** Runs a request that needs a player. A visitor becomes a guest first. */
export const asPlayer = <Result>(request: () => Promise<Result>, name = guestName()): Promise<Result> =>
  asVisitor(async () => {
    if (identity.get() === null) await signUp(name);
    return request();
  });

export async function rename(name: string): Promise<void> {
  const player = await asPlayer(() => client.rename(name), name);
  const token = identity.get()?.token;
  if (token !== undefined) signIn({ ...player, token });
}

/** The token is in the fragment, which a browser never sends to a server. */
export const signInLink = (origin: string, { token }: Identity): string =>
  `${origin}/sign-in#${encodeURIComponent(token)}`;
