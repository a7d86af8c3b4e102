import { isOver } from '@nertz/domain';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { Swatch } from '../cards/card-face.js';
import { RulesInWords } from '../matches/house-rules.js';
import { type LiveTableProps, useIsHost } from '../matches/live-table.js';
import { Dialog } from '../shell/dialog.js';
import { client } from '../shell/identity.js';
import { PreferenceFields } from '../shell/preference-fields.js';
import { Failure, useAction } from '../shell/use-action.js';
import { pingOf } from '../table/seat-plate.js';
import { points } from '../table/seat-words.js';

/** A button for what cannot be undone: the first press only asks. */
function Final({ label, onConfirm }: { readonly label: string; readonly onConfirm: () => void }): ReactNode {
  const [asked, setAsked] = useState(false);
  return (
    <button
      type="button"
      className="button danger"
      onClick={asked ? onConfirm : () => setAsked(true)}
      onBlur={() => setAsked(false)}
    >
      {asked ? `${label} for good?` : label}
    </button>
  );
}

export function TableMenu({
  table,
  snapshot,
  onClose,
}: LiveTableProps & { readonly onClose: () => void }): ReactNode {
  const { view, seat, timing } = snapshot;
  const { matchId } = view;
  const isHost = useIsHost(view);
  const action = useAction();
  const live = !isOver(view);
  const act = (work: () => Promise<unknown>) => (): void => action.run(() => work().then(onClose));
  async function resign(): Promise<void> {
    const answer = await table.send({ type: 'resign' });
    if (!answer.ok) throw new Error(answer.message);
  }
  return (
    <Dialog title={view.title ?? 'This table'} wide onClose={onClose}>
      <div className="two-columns">
        <div className="stack">
          <div className="actions even">
            {live && isHost && view.pausedBy !== 'host' && (
              <button type="button" className="button" onClick={act(() => client.pauseMatch(matchId))}>
                Pause
              </button>
            )}
            <Link href="/" className="button">
              Leave
            </Link>
            {live && seat !== null && <Final label="Resign" onConfirm={act(resign)} />}
            {live && isHost && <Final label="End" onConfirm={act(() => client.endMatch(matchId))} />}
          </div>
          <Failure of={action} />
          <PreferenceFields />
        </div>
        <div className="stack">
          <ul className="roll">
            {view.seats.flatMap(({ players, total }, index) =>
              players.map(({ id, name, bot }, place) => (
                <li key={`${index}:${place}`}>
                  <Swatch seat={index} />
                  <bdi className="clipped">{name ?? 'Open place'}</bdi>
                  {bot === null && pingOf(timing, id) !== null && <small>{pingOf(timing, id)} ms ping</small>}
                  <b>{points(total)}</b>
                </li>
              )),
            )}
          </ul>
          <RulesInWords rules={view.rules} />
          {timing.delayMs > 0 && (
            <small>Every move waits {timing.delayMs} ms, so that a slower connection loses no races.</small>
          )}
        </div>
      </div>
    </Dialog>
  );
}
