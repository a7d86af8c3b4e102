import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { counted } from '../cards/card-names.js';
import { Dialog } from '../shell/dialog.js';
import { Icon } from '../shell/icon.js';
import { InboxItems, useWaitingItems } from './inbox-items.js';
import { stopSeeking, useInbox } from './own-inbox.js';

/** The inbox, at the foot of any page. A table hides it, and has an `InboxButton` instead. */
export function InboxTray(): ReactNode {
  const items = useWaitingItems();
  const [path] = useLocation();
  // The first page shows the search beside its button.
  const seeking = useInbox().seeking && path !== '/';
  return (
    <aside
      className="inbox-tray panel"
      aria-label="Inbox"
      aria-live="polite"
      hidden={items.length === 0 && !seeking}
    >
      {seeking && (
        <div className="setting">
          Looking for rivals…
          <button type="button" className="button small" onClick={stopSeeking}>
            Cancel
          </button>
        </div>
      )}
      <InboxItems items={items} />
    </aside>
  );
}

/** Counts what is waiting, and covers no card until it is pressed. */
export function InboxButton(): ReactNode {
  const items = useWaitingItems();
  const [open, setOpen] = useState(false);
  if (items.length === 0) {
    if (open) setOpen(false);
    return null;
  }
  return (
    <>
      <button type="button" className="inbox-button" onClick={() => setOpen(true)}>
        <Icon name="mail" />
        <span className="unseen">{counted(items.length, 'invitation')}</span>
        <b aria-hidden="true">{items.length}</b>
      </button>
      {open && (
        <Dialog title="Waiting for you" onClose={() => setOpen(false)}>
          <InboxItems items={items} />
        </Dialog>
      )}
    </>
  );
}
