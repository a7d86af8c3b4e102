import { type JoinOptions, type LiveTable, NertzClient, NertzError } from '@nertz/client';
import { SITE_URL } from './base-path.js';
import { guestName } from './guest-name.js';
import { keepInCookie, playerInCookie } from './session-cookie.js';
import { codeQuestion, withSignUpCode } from './sign-up-code.js';
import { askWhoPlays, lockOut, signedOut } from './signed-out.js';
import { savedOver, Stored, useStored } from './stored.js';
import { askedToken, tokenSettled } from './token-change.js';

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
  const afresh = token !== identity.get()?.token;
  identity.set({ id, name, token });
  signedOut.set(null);
  if (afresh) askedToken.set('');
  keepInCookie(token, { afresh });
}

/** Leaves nothing of the player in this browser's storage. The cookie is the caller's to drop. */
export function forgetPlayer({ id }: Identity): void {
  identity.dropFormer((former) => former?.id === id);
  identity.set(null);
  signedOut.set(null);
  askedToken.set('');
}

/** Whether the server has refused a token itself, and why. */
function verdictOn(error: unknown): 'dead' | 'banned' | null {
  const code = error instanceof NertzError ? error.code : null;
  return code === 'unauthorized' ? 'dead' : code === 'banned' ? 'banned' : null;
}

/** Null if the server knows no such token. */
export async function holderOf(token: string): Promise<Identity | null> {
  try {
    return { ...(await new NertzClient({ url: SITE_URL, token }).me()), token };
  } catch (error) {
    if (verdictOn(error) === 'dead') return null;
    throw error;
  }
}

/** Goes on as a visitor, who may read and watch, and says why. */
function shutOut({ name, token }: Omit<Identity, 'id'>, verdict: 'dead' | 'banned'): void {
  const banned = verdict === 'banned';
  signedOut.set({ name, asking: true, banned, token: banned ? token : '' });
  identity.set(null);
}

const isStranger = (): boolean => identity.get() === null && signedOut.get() === null;

async function signInFromCookie(): Promise<void> {
  if (!isStranger()) return;
  try {
    const player = await playerInCookie();
    if (player !== null && isStranger()) signIn(player);
  } catch (error) {
    const verdict = verdictOn(error);
    if (verdict === null) throw error;
    if (isStranger()) shutOut({ name: '', token: '' }, verdict);
  }
}

let restoring: Promise<void> | null = null;

/** Brings back a player whose browser has cleared its storage. The server is asked until it has answered once. */
export function restoreIdentity(): Promise<void> {
  restoring ??= signInFromCookie();
  restoring.catch(() => (restoring = null));
  return restoring;
}

/** Signs a banned player in again once the ban is lifted. */
async function reviewBan(): Promise<void> {
  const former = signedOut.get();
  if (!former?.banned) return;
  const holder = await (former.token === '' ? playerInCookie() : holderOf(former.token)).catch(
    (error: unknown) => (verdictOn(error) === 'dead' ? null : undefined),
  );
  if (holder === undefined || !signedOut.get()?.banned) return;
  if (holder === null) shutOut(former, 'dead');
  else signIn(holder);
}

/** What became of a player whose token is dead. It throws if the server cannot say. */
async function successorOf(saved: Identity): Promise<Identity | 'dead'> {
  await tokenSettled();
  if (identity.get() !== saved) return 'dead';
  const asked = askedToken.get() === '' ? null : await holderOf(askedToken.get());
  // Asking drops a dead token from the cookie, and finds a newer one that the storage has missed.
  const newer = asked ?? (await playerInCookie().catch(() => null));
  return newer?.id === saved.id ? newer : 'dead';
}

/** Catches up with what was done elsewhere: a new name, a ban, or a new token, which signs this browser out. */
export async function refreshIdentity(): Promise<void> {
  const saved = identity.get();
  if (saved === null) return reviewBan();
  let holder = await holderOf(saved.token).catch(
    (error: unknown) => verdictOn(error) ?? ('unknown' as const),
  );
  holder ??= await successorOf(saved).catch(() => 'unknown' as const);
  if (identity.get() !== saved || holder === 'unknown') return;
  if (typeof holder === 'string') shutOut(saved, holder);
  else if (holder.name !== saved.name || holder.token !== saved.token) signIn(holder);
  else keepInCookie(saved.token);
}

async function noticeSignOut(error: unknown): Promise<never> {
  if (verdictOn(error) === null) throw error;
  await refreshIdentity();
  throw lockOut() ?? error;
}

/** Notices a dead or banned token, whichever call meets it. */
class SiteClient extends NertzClient {
  override request<Result>(...call: Parameters<NertzClient['request']>): Promise<Result> {
    return super.request<Result>(...call).catch(noticeSignOut);
  }

  override fetch(...call: Parameters<NertzClient['fetch']>): Promise<Response> {
    return super.fetch(...call).catch(noticeSignOut);
  }

  override async join(matchId: string, options?: JoinOptions): Promise<LiveTable> {
    const table = await super.join(matchId, options).catch(noticeSignOut);
    table.on('close', ({ reason }) => void (reason === 'refused' && refreshIdentity()));
    return table;
  }
}

/** The API, as whoever is signed in to this browser. */
export const client: NertzClient = new SiteClient({ url: SITE_URL, token: identity.get()?.token });
identity.subscribe(() => {
  client.token = identity.get()?.token;
  if (client.token !== undefined) codeQuestion.get()?.close();
});

/** Runs a request, and once more if its token has turned out to be dead or banned. */
export async function asVisitor<Result>(request: () => Promise<Result>): Promise<Result> {
  const token = identity.get()?.token;
  try {
    return await request();
  } catch (error) {
    if (verdictOn(error) === null || identity.get()?.token === token) throw error;
    return request();
  }
}

let signingUp: Promise<void> | null = null;

const NO_CODE = new NertzError('code_needed', 'To play on this server you need its sign-up code.');

async function signUp(name: string): Promise<void> {
  signingUp ??= withSignUpCode((code) => client.signUp({ name, code }).then(signIn)).finally(
    () => (signingUp = null),
  );
  await signingUp;
  if (identity.get() === null) throw NO_CODE;
}

/** Runs a request that needs a player. A visitor becomes a guest first, but someone who was signed out is asked. */
export const asPlayer = <Result>(request: () => Promise<Result>, name = guestName()): Promise<Result> =>
  asVisitor(async () => {
    if (identity.get() === null) await restoreIdentity().then(askWhoPlays);
    if (identity.get() === null) await signUp(name);
    return request();
  });

export async function rename(name: string): Promise<void> {
  const player = await asPlayer(() => client.rename(name), name);
  const token = identity.get()?.token;
  if (token !== undefined) signIn({ ...player, token });
}
