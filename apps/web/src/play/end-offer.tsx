import { isOver, ORIGINS, type PlayerView, stillPlaying } from '@nertz/domain';
import type { ReactNode } from 'react';
import type { LiveTableProps } from '../matches/live-table.js';
import { Dialog } from '../shell/dialog.js';
import { Failure } from '../shell/failure.js';
import { useAction } from '../shell/use-action.js';
import { isolated } from '../table/seat-words.js';

type Snapshot = LiveTableProps['snapshot'];

const namesOf = (players: readonly PlayerView[]): string =>
  players.map(({ name }) => isolated(name ?? '')).join(', ');

/** Who has offered to end the match, as one of its players sees it; null for a watcher, or where no end can be agreed. */
export function offersOf({
  view,
  playerId,
}: Snapshot): { own: boolean; others: PlayerView[]; awaited: PlayerView[] } | null {
  const players = stillPlaying(view);
  const me = players.find(({ id }) => id === playerId);
  if (me === undefined || players.length < 2 || isOver(view) || !ORIGINS[view.origin.kind].mayAgree)
    return null;
  const rest = players.filter((player) => player !== me);
  return {
    own: me.offersEnd,
    others: rest.filter(({ offersEnd }) => offersEnd),
    awaited: rest.filter(({ offersEnd }) => !offersEnd),
  };
}

/** A standing offer. It sits in the table's bar, where it covers no card. */
export function OfferChip({
  snapshot,
  onOpen,
}: {
  readonly snapshot: Snapshot;
  readonly onOpen: () => void;
}): ReactNode {
  const offers = offersOf(snapshot);
  if (offers === null || (!offers.own && offers.others.length === 0)) return null;
  return (
    <button
      type="button"
      className="bar-chip"
      onMouseDown={(press) => press.preventDefault()}
      onClick={onOpen}
    >
      <span className="clipped">{offers.own ? 'You' : namesOf(offers.others)}</span>{' '}
      {offers.own || offers.others.length > 1 ? 'offer' : 'offers'} to end
    </button>
  );
}

export function OfferDialog({
  table,
  snapshot,
  onClose,
}: LiveTableProps & { readonly onClose: () => void }): ReactNode {
  const action = useAction();
  const offers = offersOf(snapshot);
  if (offers === null) return null;
  const { own, others, awaited } = offers;
  const { hand, result } = snapshot.view;
  async function answer(): Promise<void> {
    const ack = await table.send({ type: 'agree', end: !own });
    if (!ack.ok) throw new Error(ack.message);
    onClose();
  }
  return (
    <Dialog title="End by agreement" onClose={onClose}>
      <div className="stack">
        <p>
          <b>
            {hand === 1 && result === null
              ? 'No hand is finished, so the match would have no result and change no rating.'
              : 'The totals of the finished hands decide who wins, and nobody gives up.'}
          </b>
        </p>
        <p className="muted">
          {others.length > 0 && `Agreed so far: ${namesOf(others)}. `}
          {awaited.length > 0
            ? `Still to agree: ${namesOf(awaited)}. Play goes on meanwhile, and offers lapse when a hand is scored.`
            : 'The match ends as soon as you agree.'}
        </p>
        <div className="actions even">
          <button type="button" className="button" onClick={onClose}>
            {own ? 'Keep my offer' : 'Play on'}
          </button>
          <button
            type="button"
            className="button primary"
            disabled={action.busy}
            onClick={() => action.run(answer)}
          >
            {own ? 'Take it back' : others.length > 0 ? 'Agree to end' : 'Make the offer'}
          </button>
        </div>
        <Failure of={action} />
      </div>
    </Dialog>
  );
}
