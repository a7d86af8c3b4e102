import { type JoinOptions, type LiveTable, NertzClient, NertzError } from '@nertz/client';
import { SITE_URL } from './base-path.js';
import { guestName } from './guest-name.js';
import { askWhoPlays, SIGNED_OUT, signedOut } from './signed-out.js';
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

export const useIdentity = (): Identity | null => useStored(identity);

export const onIdentityChange = identity.subscribe;

export function signIn({ id, name, token }: Identity): void {
  identity.set({ id, name, token });
  signedOut.set(null);
}

const isUnauthorized = (error: unknown): boolean =>
  error instanceof NertzError && error.code === 'unauthorized';

/** Null if the server knows no such token. */
export async function holderOf(token: string): Promise<Identity | null> {
  try {
    return { ...(await new NertzClient({ url: SITE_URL, token }).me()), token };
  } catch (error) {
    if (isUnauthorized(error)) return null;
    throw error;
  }
}

/** Catches up with what was done elsewhere: a new name, or a new token, which signs this browser out. */
export async function refreshIdentity(): Promise<void> {
  const saved = identity.get();
  if (saved === null) return;
  const holder = await holderOf(saved.token).catch(() => saved);
  if (identity.get() !== saved) return;
  if (holder === null) {
    signedOut.set({ name: saved.name, asking: true });
    identity.set(null);
  } else if (holder.name !== saved.name) signIn(holder);
}

async function noticeSignOut(error: unknown): Promise<never> {
  if (!isUnauthorized(error)) throw error;
  await refreshIdentity();
  throw identity.get() === null && signedOut.get() !== null ? SIGNED_OUT : error;
}

/** Notices a dead token, whichever call meets it. */
class SiteClient extends NertzClient {
  override request<Result>(...call: Parameters<NertzClient['request']>): Promise<Result> {
    return super.request<Result>(...call).catch(noticeSignOut);
  }

  override fetch(...call: Parameters<NertzClient['fetch']>): Promise<Response> {
    return super.fetch(...call).catch(noticeSignOut);
  }

  override async join(matchId: string, options?: JoinOptions): Promise<LiveTable> {
    const table = await super.join(matchId, options).catch(noticeSignOut);
    table.on('close', ({ refusal }) => void (refusal?.code === 'unauthorized' && refreshIdentity()));
    return table;
  }
}

/** The API, as whoever is signed in to this browser. */
export const client: NertzClient = new SiteClient({ url: SITE_URL, token: identity.get()?.token });
identity.subscribe(() => {
  client.token = identity.get()?.token;
});

/** Runs a request, and once more if its token has turned out to be dead. */
export async function asVisitor<Result>(request: () => Promise<Result>): Promise<Result> {
  const token = identity.get()?.token;
  try {
    return await request();
  } catch (error) {
    if (!isUnauthorized(error) || identity.get()?.token === token) throw error;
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

/** Runs a request that needs a player. A visitor becomes a guest first, but someone who was signed out is asked. */
export const asPlayer = <Result>(request: () => Promise<Result>, name = guestName()): Promise<Result> =>
  asVisitor(async () => {
    if (identity.get() === null) await askWhoPlays();
    if (identity.get() === null) await signUp(name);
    return request();
  });

export async function rename(name: string): Promise<void> {
  const player = await asPlayer(() => client.rename(name), name);
  const token = identity.get()?.token;
  if (token !== undefined) signIn({ ...player, token });
}
