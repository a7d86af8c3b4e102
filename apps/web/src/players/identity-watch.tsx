import { useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useEffect, useSyncExternalStore } from 'react';
import { useLocation } from 'wouter';
import { client, onIdentityChange, refreshIdentity } from '../shell/identity.js';
import { lazyDialog } from '../shell/lazy-dialog.js';
import { codeQuestion } from '../shell/sign-up-code.js';
import { signedOut } from '../shell/signed-out.js';
import { useStored } from '../shell/stored.js';

const SignedOutDialog = lazyDialog(async () => (await import('./signed-out-dialog.js')).SignedOutDialog);
const CodeDialog = lazyDialog(async () => (await import('./code-dialog.js')).CodeDialog);

/** Keeps up with the player's other browsers whenever they come back to this one, and asks who is playing if need be. */
export function IdentityWatch(): ReactNode {
  const [path] = useLocation();
  const former = useStored(signedOut);
  const question = useSyncExternalStore(codeQuestion.subscribe, codeQuestion.get);
  const queries = useQueryClient();
  useEffect(() => {
    const stop = new AbortController();
    const { signal } = stop;
    const refresh = (): void => void (document.hidden || refreshIdentity());
    refresh();
    addEventListener('focus', refresh, { signal });
    document.addEventListener('visibilitychange', refresh, { signal });
    return () => stop.abort();
  }, [path]);
  useEffect(
    () =>
      onIdentityChange(() => {
        if (client.token !== undefined || signedOut.get() !== null) return;
        // What was fetched for a player goes when they leave. Asking for an invite again would make a guest.
        void queries.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== 'invite' });
      }),
    [queries],
  );

  if (question !== null) return <CodeDialog question={question} onClose={question.close} />;
  if (!former?.asking || path === '/sign-in') return null;
  return <SignedOutDialog former={former} onClose={() => signedOut.set({ ...former, asking: false })} />;
}
