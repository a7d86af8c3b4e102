import { NertzClient } from '@nertz/client';
import { nextToken } from '@nertz/protocol';
import { SITE_URL } from '../shell/base-path.js';
import { client, forgetPlayer, holderOf, type Identity, refreshIdentity, signIn } from '../shell/identity.js';
import { dropCookie } from '../shell/session-cookie.js';
import { signUpCode } from '../shell/sign-up-code.js';
import { lockOut } from '../shell/signed-out.js';
import { askedToken, changingToken } from '../shell/token-change.js';
import { askedToSave } from './save-link-offer.js';

/** The page's own client would meet a dead token by waiting for this very change to end, so it has another. */
async function endToken({ token }: Identity, change: (api: NertzClient) => Promise<void>): Promise<void> {
  try {
    await changingToken(() => change(new NertzClient({ url: SITE_URL, token })));
  } catch (error) {
    await refreshIdentity();
    throw lockOut() ?? error;
  }
}

function forget(player: Identity): void {
  forgetPlayer(player);
  askedToSave.set('');
  signUpCode.set('');
}

export async function replaceLink(player: Identity): Promise<void> {
  // An earlier try may have worked unheard. Its token is given up only once the old one is known to be alive.
  if (askedToken.get() !== '' && (await holderOf(player.token)) === null) return refreshIdentity();
  const salt = crypto.getRandomValues(new Uint32Array(16)).join(' ');
  const asked = nextToken(player.token, salt);
  askedToken.set(asked);
  await endToken(player, (api) => api.replaceToken({ salt }).then(signIn)).catch((error: unknown) => {
    if (client.token !== asked) throw error;
  });
}

/** If the cookie cannot be dropped it fails, since the player would be back at the next visit. */
export async function signOut(player: Identity): Promise<void> {
  await dropCookie();
  forget(player);
}

export const eraseAccount = (player: Identity): Promise<void> =>
  endToken(player, async (api) => {
    await api.eraseAccount();
    // A cookie that stays holds a dead token, and goes at the next visit.
    await dropCookie().catch(() => {});
    forget(player);
  });
