import { isVacant, MIN_SEATS, playersOf, type View } from '@nertz/domain';
import { type ReactNode, useState } from 'react';
import { Dialog } from '../shell/dialog.js';
import { client } from '../shell/identity.js';
import type { Action } from '../shell/use-action.js';
import { isolated } from '../table/seat-words.js';

/** Deals without the places that nobody has taken. If one is kept for somebody, it asks first. */
export function StartNow({ view, action }: { readonly view: View; readonly action: Action }): ReactNode {
  const [asking, setAsking] = useState(false);
  const taken = view.seats.filter((seat) => !seat.players.every(isVacant)).length;
  const expected = playersOf(view).flatMap(({ reserved, name }) => (reserved ? isolated(name ?? '') : []));
  const close = (): void => setAsking(false);
  if (asking && expected.length === 0) close();
  function start(): void {
    close();
    action.run(() => client.startMatch(view.matchId, { ifSeq: view.seq }));
  }
  return (
    <>
      <button
        type="button"
        className="button"
        disabled={taken < MIN_SEATS}
        onClick={expected.length > 0 ? () => setAsking(true) : start}
      >
        Start now
      </button>
      {asking && (
        <Dialog title="Start without them?" onClose={close}>
          <div className="stack">
            <p>
              <b>{new Intl.ListFormat('en').format(expected)}</b> {expected.length > 1 ? 'have' : 'has'} not
              come yet. If you start now, they can only watch.
            </p>
            <div className="actions even">
              <button type="button" className="button primary" onClick={close}>
                Wait
              </button>
              <button type="button" className="button" onClick={start}>
                Start without them
              </button>
            </div>
          </div>
        </Dialog>
      )}
    </>
  );
}
