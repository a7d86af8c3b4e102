import { NertzClient } from '@nertz/client';
import type { PlayerWithToken } from '@nertz/protocol';
import { SITE_URL } from './base-path.js';

/** The token that this page has put in the cookie. */
let kept: string | undefined;
let latest: Promise<unknown> = Promise.resolve();

/** Each answer rewrites the cookie, so one request must not overtake another. */
function inTurn<Result>(request: (api: NertzClient) => Promise<Result>, token?: string): Promise<Result> {
  const result = latest.then(() => request(new NertzClient({ url: SITE_URL, token })));
  latest = result.catch(() => {});
  return result;
}

/** Unless `afresh`, it does nothing if this page has done it already. After a failure, the next call tries again. */
export function keepInCookie(token: string, { afresh = false } = {}): void {
  if (token === kept && !afresh) return;
  kept = token;
  inTurn((api) => api.keepSession(), token).catch(() => (kept = undefined));
}

/** Null if there is no cookie. If its token is dead this throws, and the cookie is gone. */
export const playerInCookie = (): Promise<PlayerWithToken | null> => inTurn((api) => api.restoreSession());

export async function dropCookie(): Promise<void> {
  kept = undefined;
  await inTurn((api) => api.dropSession());
}
