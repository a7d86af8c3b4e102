import type { ReactNode } from 'react';
import { Dialog } from '../shell/dialog.js';
import { Failure } from '../shell/failure.js';
import { useAction } from '../shell/use-action.js';

interface Props {
  readonly title: string;
  readonly verb: string;
  readonly onConfirm: () => Promise<void>;
  readonly onClose: () => void;
  /** What it will mean. */
  readonly children: ReactNode;
}

export function Confirm({ title, verb, onConfirm, onClose, children }: Props): ReactNode {
  const action = useAction();
  return (
    <Dialog title={title} onClose={onClose}>
      <div className="stack">
        <p>{children}</p>
        <div className="actions even">
          <button type="button" className="button" onClick={onClose}>
            Cancel
          </button>
          <button
            type="button"
            className="button danger"
            disabled={action.busy}
            onClick={() => action.run(() => onConfirm().then(onClose))}
          >
            {verb}
          </button>
        </div>
        <Failure of={action} />
      </div>
    </Dialog>
  );
}
