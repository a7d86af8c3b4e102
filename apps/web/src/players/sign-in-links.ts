import { NertzError } from '@nertz/client';
import { holderOf, type Identity } from '../shell/identity.js';

const BAD_LINK = new NertzError(
  'unauthorized',
  'The link is incomplete, or it has been replaced by a newer one.',
  { status: 401 },
);

/** The token is in the fragment, which a browser never sends to a server. */
export const signInLink = (site: string, { token }: Identity): string =>
  `${site}/sign-in#${encodeURIComponent(token)}`;

/** Takes a whole link, its fragment, or the bare token that an operator hands out. */
export async function holderOfLink(link: string): Promise<Identity> {
  const token = new URLSearchParams(`token=${link.split('#').at(-1)?.trim()}`).get('token') ?? '';
  // No other characters can go in a header.
  const holder = /^[\x21-\x7e]+$/.test(token) ? await holderOf(token) : null;
  if (holder === null) throw BAD_LINK;
  return holder;
}
