import { type ReactNode, useState } from 'react';
import { SITE_URL } from '../shell/base-path.js';
import { Confirm } from '../shell/confirm.js';
import { Toggle } from '../shell/fields.js';
import type { Identity } from '../shell/identity.js';
import { CopyField } from '../shell/share.js';
import { eraseAccount, signOut } from './account-changes.js';
import { DownloadMatches } from './download-matches.js';
import { signInLink } from './sign-in-links.js';

interface Props {
  readonly player: Identity;
  readonly onErased: () => void;
}

/** The ways out: of this browser, and of the server. */
export function LeavePanel({ player, onErased }: Props): ReactNode {
  const [asking, setAsking] = useState<'sign-out' | 'erase' | null>(null);
  // A double tap on the first button could otherwise land on the second.
  const [sure, setSure] = useState(false);
  function close(): void {
    setAsking(null);
    setSure(false);
  }
  return (
    <section className="panel stack">
      <h2>Leave</h2>
      <div className="actions even">
        <button type="button" className="button" onClick={() => setAsking('sign-out')}>
          Sign out
        </button>
        <button type="button" className="button danger" onClick={() => setAsking('erase')}>
          Erase my account
        </button>
      </div>
      {asking === 'sign-out' && (
        <Confirm
          title="Sign out of this browser?"
          verb="Sign out"
          onConfirm={() => signOut(player)}
          onClose={close}
        >
          <p>Your account stays, but only your sign-in link leads back to it. Save the link first.</p>
          <CopyField label="Current sign-in link" link={signInLink(SITE_URL, player)} />
        </Confirm>
      )}
      {asking === 'erase' && (
        <Confirm
          title="Erase your account?"
          verb="Erase for good"
          disabled={!sure}
          onConfirm={() => eraseAccount(player).then(onErased)}
          onClose={close}
        >
          <p>
            <b>What goes:</b> every name that you have had, the titles and tags that you wrote, your drills,
            your place on the leaderboard, and your sign-in link, on every device. You resign any match that
            you are in.
          </p>
          <p>
            <b>What stays:</b> the moves and results of your matches, under the name “Former player”, since
            they are your rivals’ matches too. The server’s backups keep the rest until they are deleted.
          </p>
          <DownloadMatches />
          <Toggle label="I know that it cannot be undone" checked={sure} onChange={setSure} />
        </Confirm>
      )}
    </section>
  );
}
