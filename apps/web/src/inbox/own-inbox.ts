import type { Inbox, InboxSnapshot } from '@nertz/client';
import { useSyncExternalStore } from 'react';
import { asPlayer, client, onIdentityChange, refreshIdentity } from '../shell/identity.js';
import { goToPlay } from '../shell/paths.js';

const NONE: InboxSnapshot = { items: [], status: 'closed', seeking: false };
const listeners = new Set<() => void>();
let open: { readonly inbox: Inbox; readonly token: string } | null = null;

function announce(): void {
  for (const listener of listeners) listener();
}

/** Keeps one inbox open, that of whoever is signed in to this browser. */
function follow(): void {
  const { token } = client;
  if (token === open?.token) return;
  open?.inbox.close();
  open = token === undefined ? null : { inbox: client.openInbox(), token };
  open?.inbox.subscribe(announce);
  void open?.inbox.closed.then(({ reason }) => (reason === 'refused' ? refreshIdentity() : undefined));
  announce();
}
follow();
onIdentityChange(follow);

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const useInbox = (): InboxSnapshot =>
  useSyncExternalStore(subscribe, () => open?.inbox.snapshot() ?? NONE);

/** Waits in the queue, on whatever page, and then goes to the table. */
export async function findMatch(): Promise<void> {
  // A dead token shows here, where its holder can be asked who they are.
  await asPlayer(() => client.me());
  const matchId = await open?.inbox.seek();
  if (matchId) goToPlay(matchId);
}

export const stopSeeking = (): void => open?.inbox.unseek();
