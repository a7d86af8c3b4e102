import { type ReactNode, useId, useState } from 'react';
import { Failure } from '../shell/failure.js';
import { rename, useIdentity } from '../shell/identity.js';
import { useAction } from '../shell/use-action.js';

export function NameForm(): ReactNode {
  const saved = useIdentity()?.name ?? '';
  const [draft, setDraft] = useState<string | null>(null);
  const [sent, setSent] = useState<string | null>(null);
  const saving = useAction();
  const id = useId();
  const name = draft ?? saved;
  function save(): void {
    setSent(name);
    saving.run(async () => {
      await rename(name);
      setSent(null);
      setDraft((latest) => (latest === name ? null : latest));
    });
  }
  return (
    <form
      className="stack name-form"
      onSubmit={(event) => {
        event.preventDefault();
        save();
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
          // Whoever types a name and goes straight on to play means to keep it.
          onBlur={() => name !== saved && name !== sent && name.trim() !== '' && save()}
        />
        <button type="submit" className="button" disabled={saving.busy || name === saved}>
          Save
        </button>
      </div>
      {/* A refusal goes as the name is changed. If it went on blur, buttons would move in mid-press. */}
      {name === sent && <Failure of={saving} />}
    </form>
  );
}
