import type { ReactNode } from 'react';
import { Dialog } from './dialog.js';
import { Failure } from './failure.js';
import { useAction } from './use-action.js';

interface Props {
  readonly title: string;
  readonly verb: string;
  /** The label of the button that changes nothing. */
  readonly cancel?: string;
  readonly disabled?: boolean;
  readonly onConfirm: () => Promise<void>;
  readonly onClose: () => void;
  /** What it will mean. */
  readonly children: ReactNode;
}

/** Asks before something that is hard to undo, does it, and closes. */
export function Confirm({
  title,
  verb,
  cancel = 'Cancel',
  disabled = false,
  onConfirm,
  onClose,
  children,
}: Props): ReactNode {
  const action = useAction();
  return (
    <Dialog title={title} onClose={onClose}>
      <div className="stack">
        {children}
        <div className="actions even">
          <button type="button" className="button" onClick={onClose}>
            {cancel}
          </button>
          <button
            type="button"
            className="button danger"
            disabled={action.busy || disabled}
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
