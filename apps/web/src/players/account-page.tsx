import { type ReactNode, useState } from 'react';
import { Failure } from '../shell/failure.js';
import { asPlayer, client, signIn, signInLink, useIdentity } from '../shell/identity.js';
import { Page } from '../shell/page.js';
import { PreferenceFields } from '../shell/preference-fields.js';
import { CopyField, QrCode, usePublicOrigin } from '../shell/share.js';
import { useAction } from '../shell/use-action.js';
import { NameForm } from './name-form.js';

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
        <SignInLink />
      </div>
    </Page>
  );
}
