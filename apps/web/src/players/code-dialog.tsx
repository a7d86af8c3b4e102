import { type ReactNode, useId, useState } from 'react';
import { Dialog } from '../shell/dialog.js';
import { Failure } from '../shell/failure.js';
import { signIn } from '../shell/identity.js';
import type { CodeQuestion } from '../shell/sign-up-code.js';
import { useAction } from '../shell/use-action.js';
import { SignInForm } from './sign-in-form.js';

interface Props {
  readonly question: CodeQuestion;
  readonly onClose: () => void;
}

/** Stands between a newcomer and their first player, on a server that is closed to outsiders. */
export function CodeDialog({ question, onClose }: Props): ReactNode {
  const [code, setCode] = useState('');
  const signingUp = useAction();
  const id = useId();
  return (
    <Dialog title="This server is for members" firm onClose={onClose}>
      <div className="stack">
        <p>
          {question.hadCode && 'The code that you were given does not work. '}
          Ask whoever runs the server for its sign-up code. You need it only once.
        </p>
        <form
          className="stack name-form"
          onSubmit={(event) => {
            event.preventDefault();
            signingUp.run(() => question.answer(code));
          }}
        >
          <label htmlFor={id}>Sign-up code</label>
          <div className="inline-form">
            <input
              id={id}
              type="text"
              dir="auto"
              autoCapitalize="off"
              autoComplete="off"
              autoCorrect="off"
              spellCheck={false}
              required
              value={code}
              onChange={({ target }) => setCode(target.value)}
            />
            <button type="submit" className="button primary" disabled={signingUp.busy}>
              Continue
            </button>
          </div>
          <Failure of={signingUp} />
        </form>
        <p className="muted">If you have played here before, you need no code.</p>
        <SignInForm onFound={signIn} />
      </div>
    </Dialog>
  );
}
