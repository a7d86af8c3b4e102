import { NertzClient } from '@nertz/client';
import { SITE_URL } from '../shell/base-path.js';
import { forgetPlayer, type Identity, refreshIdentity, signIn } from '../shell/identity.js';
import { dropCookie } from '../shell/session-cookie.js';
import { signUpCode } from '../shell/sign-up-code.js';
import { lockOut } from '../shell/signed-out.js';
import { changingToken } from '../shell/token-change.js';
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

export const replaceLink = (player: Identity): Promise<void> =>
  endToken(player, (api) => api.replaceToken().then(signIn));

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
