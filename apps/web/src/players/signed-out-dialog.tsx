import type { ReactNode } from 'react';
import { Dialog } from '../shell/dialog.js';
import { signIn } from '../shell/identity.js';
import { type SignedOut, signedOut } from '../shell/signed-out.js';
import { SignInForm } from './sign-in-form.js';

interface Props {
  readonly former: SignedOut;
  readonly onClose: () => void;
}

export function SignedOutDialog({ former: { name, banned }, onClose }: Props): ReactNode {
  const who = name === '' ? 'someone' : <bdi>{name}</bdi>;
  if (banned) {
    return (
      <Dialog title="You have been banned" firm onClose={onClose}>
        <div className="stack signed-out">
          <p>
            Whoever runs this server has banned {name === '' ? 'your account' : who}. You can watch, but not
            play. If you think that is a mistake, or want the account erased, ask them. Once the ban is
            lifted, this browser signs you in again.
          </p>
          <button type="button" className="button" onClick={onClose}>
            OK
          </button>
        </div>
      </Dialog>
    );
  }
  return (
    <Dialog title="You have been signed out" firm onClose={onClose}>
      <div className="stack signed-out">
        <p>
          This browser played as {who}
          {name === '' ? ' whose' : ', and that'} sign-in link no longer works. Unless the account was erased,
          the newest link brings your name and your matches back. You will find it in Settings, in the browser
          where it was replaced, or you can ask whoever runs this server.
        </p>
        <SignInForm onFound={signIn} />
        <button type="button" className="button" onClick={() => signedOut.set(null)}>
          Go on as a new guest
        </button>
      </div>
    </Dialog>
  );
}
