import { type ReactNode, useState } from 'react';
import { Link, useLocation } from 'wouter';
import { Failure } from '../shell/failure.js';
import { asPlayer, client, useIdentity } from '../shell/identity.js';
import { MessagePage, Page } from '../shell/page.js';
import { PreferenceFields } from '../shell/preference-fields.js';
import { CopyField, QrCode, usePublicOrigin } from '../shell/share.js';
import { useAction } from '../shell/use-action.js';
import { replaceLink } from './account-changes.js';
import { DownloadMatches } from './download-matches.js';
import { LeavePanel } from './leave-panel.js';
import { NameForm } from './name-form.js';
import { SaveLinkForm } from './save-link-form.js';
import { SignInForm } from './sign-in-form.js';
import { signInLink } from './sign-in-links.js';

function SignInLink(): ReactNode {
  const identity = useIdentity();
  const origin = usePublicOrigin();
  const [shownFor, setShownFor] = useState<string | null>(null);
  const [offered, setOffered] = useState<string | null>(null);
  const action = useAction();
  const link = identity?.id === shownFor && origin !== null ? signInLink(origin, identity) : null;
  return (
    <section className="panel stack">
      <h2>Play on another device</h2>
      <p className="muted">
        Your sign-in link carries your name and your matches to another browser, and brings them back if this
        one forgets. Save it, and keep it to yourself: whoever opens it plays as you.
      </p>
      {link === null || identity === null ? (
        <button
          type="button"
          className="button"
          onClick={() => action.run(() => asPlayer(() => client.me()).then(({ id }) => setShownFor(id)))}
        >
          Show my sign-in link
        </button>
      ) : (
        <>
          <CopyField label="Sign-in link" link={link} />
          <QrCode label="The sign-in link as a QR code" link={link} />
          {offered === link ? (
            <output>If your browser did not offer to save it, copy the link instead.</output>
          ) : (
            <div className="stack name-form">
              <small>A password manager can keep it for you.</small>
              <SaveLinkForm name={identity.name} link={link} onSubmitted={() => setOffered(link)} />
            </div>
          )}
          <button
            type="button"
            className="button danger"
            disabled={action.busy}
            onClick={() => action.run(() => replaceLink(identity))}
          >
            Replace the link
          </button>
          <small>
            Replacing it signs out every other browser at once, and any link that you saved stops working.
          </small>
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

function OwnMatches(): ReactNode {
  return (
    <section className="panel stack">
      <h2>Your matches</h2>
      <p className="muted">
        One file holds all of your matches, unlisted ones and practice too. You can{' '}
        <Link href="/replay" className="link">
          open it as a replay
        </Link>{' '}
        here or on any other Nertz server. It leaves out a hand that is still in play, and today’s daily deal
        until you have played all of it.
      </p>
      <DownloadMatches />
    </section>
  );
}

export function AccountPage(): ReactNode {
  const player = useIdentity();
  const [erased, setErased] = useState(false);
  if (erased && player === null) {
    return (
      <MessagePage title="Your account is erased">
        This browser has forgotten you too. If you play again, it will be as a new guest.
      </MessagePage>
    );
  }
  return (
    <Page title="Settings">
      <h1>Settings</h1>
      <div className="two-columns">
        <div className="stack">
          <section className="panel stack">
            <h2>At the table</h2>
            <NameForm />
            <PreferenceFields />
          </section>
          {player !== null && <OwnMatches />}
        </div>
        <div className="stack">
          <SignInLink />
          <SignInHere />
          {player !== null && <LeavePanel key={player.id} player={player} onErased={() => setErased(true)} />}
        </div>
      </div>
    </Page>
  );
}
