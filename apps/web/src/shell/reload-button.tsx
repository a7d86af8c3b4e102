import type { ReactNode } from 'react';
import { messageOf } from './failure-words.js';
import { client } from './identity.js';
import { useAction } from './use-action.js';

/**
 * Browsers remember a failed `import()`, and an upgrade of the server renames its files, so only a reload helps.
 * It waits for the server's answer, because an installed app has no way back from the browser's own error page.
 */
export function ReloadButton(): ReactNode {
  const { run, busy, error } = useAction();
  const reload = (): Promise<void> => client.getServer().then(() => location.reload());
  return (
    <>
      <button type="button" className="button primary" disabled={busy} onClick={() => run(reload)}>
        Try again
      </button>
      {error !== null && <output>{messageOf(error)}</output>}
    </>
  );
}
