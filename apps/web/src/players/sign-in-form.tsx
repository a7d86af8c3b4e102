import { type ReactNode, useId, useState } from 'react';
import { Failure } from '../shell/failure.js';
import type { Identity } from '../shell/identity.js';
import { useAction } from '../shell/use-action.js';
import { holderOfLink } from './sign-in-links.js';

/** Takes a sign-in link from a password manager or the clipboard. An installed app has no address bar to open one in. */
export function SignInForm({ onFound }: { readonly onFound: (holder: Identity) => void }): ReactNode {
  const [link, setLink] = useState('');
  const finding = useAction();
  const id = useId();
  return (
    <form
      method="post"
      className="stack name-form"
      onSubmit={(event) => {
        event.preventDefault();
        finding.run(() => holderOfLink(link).then(onFound));
      }}
    >
      {/* Password managers look for a name beside a password. The link alone says who signs in. */}
      <input type="text" name="username" autoComplete="username" hidden />
      <label htmlFor={id}>Paste your sign-in link</label>
      <div className="inline-form">
        <input
          id={id}
          type="password"
          name="password"
          autoComplete="current-password"
          required
          value={link}
          onChange={({ target }) => setLink(target.value)}
        />
        <button type="submit" className="button" disabled={finding.busy}>
          Sign in
        </button>
      </div>
      <Failure of={finding} />
    </form>
  );
}
