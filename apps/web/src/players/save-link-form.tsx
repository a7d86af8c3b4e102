import type { ReactNode } from 'react';

declare const PasswordCredential: (new (form: HTMLFormElement) => Credential) | undefined;

/** The fields are not `readOnly`, because password managers pass over such fields. */
const ignoreChange = (): void => {};

interface Props {
  readonly name: string;
  readonly link: string;
  /** It must take the form off the page, which a password manager reads as a sign-in that worked. */
  readonly onSubmitted: () => void;
}

/** Shows the sign-in link to a password manager as the password of the player's name. */
export function SaveLinkForm({ name, link, onSubmitted }: Props): ReactNode {
  return (
    <form
      method="post"
      aria-label="Save your sign-in link"
      onSubmit={(event) => {
        event.preventDefault();
        // Chromium can be asked outright. Other browsers and extensions go by the submitted form.
        if (typeof PasswordCredential !== 'undefined')
          navigator.credentials.store(new PasswordCredential(event.currentTarget)).catch(() => {});
        onSubmitted();
      }}
    >
      <div className="inline-form">
        <input
          type="text"
          name="username"
          autoComplete="username"
          aria-label="Player"
          dir="auto"
          value={name}
          onChange={ignoreChange}
        />
        <input
          type="password"
          name="password"
          autoComplete="new-password"
          aria-label="Link to save"
          value={link}
          onChange={ignoreChange}
        />
        <button type="submit" className="button">
          Save link
        </button>
      </div>
    </form>
  );
}
