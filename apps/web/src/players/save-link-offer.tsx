import { type ReactNode, useEffect, useState } from 'react';
import { Link } from 'wouter';
import { SITE_URL } from '../shell/base-path.js';
import type { Identity } from '../shell/identity.js';
import { Stored } from '../shell/stored.js';
import { SaveLinkForm } from './save-link-form.js';
import { signInLink } from './sign-in-links.js';

/** The id of the player who has been asked in this browser. */
export const askedToSave = new Stored('nertz.asked-to-save', (saved) =>
  typeof saved === 'string' ? saved : '',
);

/** Asks a player who now has a rating to lose to save their link. It shows once, and holds nothing up. */
export function SaveLinkOffer({ player }: { readonly player: Identity }): ReactNode {
  const [step, setStep] = useState<'ask' | 'sent' | 'gone'>(askedToSave.get() === player.id ? 'gone' : 'ask');
  useEffect(() => askedToSave.set(player.id), [player.id]);
  if (step === 'gone') return null;
  if (step === 'sent') {
    return (
      <output className="advice">
        If your browser did not offer to save it, copy the link from{' '}
        <Link href="/account" className="link">
          Settings
        </Link>
        .
      </output>
    );
  }
  return (
    <div className="stack name-form">
      <p className="advice">
        To keep your rating, save your sign-in link as a password.{' '}
        <button type="button" className="link" onClick={() => setStep('gone')}>
          No thanks
        </button>
      </p>
      <SaveLinkForm
        name={player.name}
        link={signInLink(SITE_URL, player)}
        onSubmitted={() => setStep('sent')}
      />
    </div>
  );
}
