import { type ReactNode, useEffect } from 'react';
import { useLocation } from 'wouter';
import { Dialog } from '../shell/dialog.js';
import { refreshIdentity, signIn } from '../shell/identity.js';
import { signedOut } from '../shell/signed-out.js';
import { useStored } from '../shell/stored.js';
import { SignInForm } from './sign-in-form.js';

/** Keeps up with the player's other browsers whenever they come back to this one, and says if they were signed out. */
export function IdentityWatch(): ReactNode {
  const [path] = useLocation();
  const former = useStored(signedOut);
  useEffect(() => {
    const stop = new AbortController();
    const { signal } = stop;
    const refresh = (): void => void (document.hidden || refreshIdentity());
    refresh();
    addEventListener('focus', refresh, { signal });
    document.addEventListener('visibilitychange', refresh, { signal });
    return () => stop.abort();
  }, [path]);

  if (!former?.asking || path === '/sign-in') return null;
  return (
    <Dialog title="You have been signed out" firm onClose={() => signedOut.set({ ...former, asking: false })}>
      <div className="stack signed-out">
        <p>
          This browser played as <bdi>{former.name}</bdi>, and that sign-in link no longer works. The newest
          one brings your name and your matches back. You will find it in Settings, in the browser where it
          was replaced, or you can ask whoever runs this server.
        </p>
        <SignInForm onFound={signIn} />
        <button type="button" className="button" onClick={() => signedOut.set(null)}>
          Go on as a new guest
        </button>
      </div>
    </Dialog>
  );
}
