import { type ComponentType, lazy, type ReactNode, Suspense } from 'react';
import { Dialog } from './dialog.js';
import { Failure } from './failure.js';

interface Closable {
  readonly onClose: () => void;
}

/** A dialog whose code is fetched when it first opens. If that fails it says so, and the page behind it carries on. */
export function lazyDialog<Props extends Closable>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  const missing =
    (error: unknown): ComponentType<Props> =>
    ({ onClose }) => (
      <Dialog title="This did not load" onClose={onClose}>
        <Failure of={{ error }} />
      </Dialog>
    );
  const Loaded = lazy(async () => ({ default: await load().catch(missing) }));
  return (props): ReactNode => (
    <Suspense>
      <Loaded {...props} />
    </Suspense>
  );
}
