import { type ReactNode, useId, useState } from 'react';
import { Failure } from '../shell/failure.js';
import { rename, useIdentity } from '../shell/identity.js';
import { useAction } from '../shell/use-action.js';

export function NameForm(): ReactNode {
  const saved = useIdentity()?.name ?? '';
  const [draft, setDraft] = useState<string | null>(null);
  const saving = useAction();
  const id = useId();
  const name = draft ?? saved;
  return (
    <form
      className="stack name-form"
      onSubmit={(event) => {
        event.preventDefault();
        saving.run(() => rename(name).then(() => setDraft(null)));
      }}
    >
      <label htmlFor={id}>Your name</label>
      <div className="inline-form">
        <input
          id={id}
          type="text"
          dir="auto"
          autoComplete="off"
          required
          value={name}
          onChange={({ target }) => setDraft(target.value)}
        />
        <button type="submit" className="button" disabled={saving.busy || name === saved}>
          Save
        </button>
      </div>
      <Failure of={saving} />
    </form>
  );
}
