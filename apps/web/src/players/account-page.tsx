import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { Failure } from '../shell/failure.js';
import { asPlayer, client, signIn, useIdentity } from '../shell/identity.js';
import { Page } from '../shell/page.js';
import { PreferenceFields } from '../shell/preference-fields.js';
import { CopyField, QrCode, usePublicOrigin } from '../shell/share.js';
import { useAction } from '../shell/use-action.js';
import { NameForm } from './name-form.js';
import { SignInForm } from './sign-in-form.js';
import { signInLink } from './sign-in-links.js';

function SignInLink(): ReactNode {
  const identity = useIdentity();
  const origin = usePublicOrigin();
  const [shown, setShown] = useState(false);
  const action = useAction();
  const link = shown && identity !== null && origin !== null ? signInLink(origin, identity) : null;
  return (
    <section className="panel stack">
      <h2>Play on another device</h2>
      <p className="muted">
        There is no password. Your sign-in link carries your name and your matches to another browser, and
        brings them back if this one forgets. Save it, and keep it to yourself: whoever opens it plays as you.
      </p>
      {link === null ? (
        <button
          type="button"
          className="button"
          onClick={() => action.run(() => asPlayer(() => client.me()).then(() => setShown(true)))}
        >
          Show my sign-in link
        </button>
      ) : (
        <>
          <CopyField label="Sign-in link" link={link} />
          <QrCode label="The sign-in link as a QR code" link={link} />
          <button
            type="button"
            className="button danger"
            disabled={action.busy}
            onClick={() => action.run(() => client.replaceToken().then(signIn))}
          >
            Replace the link
          </button>
          <small>Replacing it signs out every other browser.</small>
        </>
      )}
      <Failure of={action} />
    </section>
  );
}

function SignInHere(): ReactNode {
  const [, navigate] = useLocation();
  return (
    <section className="panel stack">
      <h2>Already play elsewhere?</h2>
      <p className="muted">
        Copy your sign-in link from Settings there. Nertz on a phone’s home screen may need it too, since it
        can start without what the browser knows.
      </p>
      <SignInForm onFound={(holder) => navigate(signInLink('', holder))} />
    </section>
  );
}

export function AccountPage(): ReactNode {
  return (
    <Page title="Settings">
      <h1>Settings</h1>
      <div className="two-columns">
        <section className="panel stack">
          <h2>At the table</h2>
          <NameForm />
          <PreferenceFields />
        </section>
        <div className="stack">
          <SignInLink />
          <SignInHere />
        </div>
      </div>
    </Page>
  );
}
