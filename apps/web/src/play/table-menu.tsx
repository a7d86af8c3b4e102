import { isOver, stillPlaying } from '@nertz/domain';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { Swatch } from '../cards/card-face.js';
import { RulesInWords } from '../matches/house-rules.js';
import { type LiveTableProps, useIsHost, useMayEnd } from '../matches/live-table.js';
import { LEFT_TABLE } from '../results/round-words.js';
import { Dialog } from '../shell/dialog.js';
import { Failure } from '../shell/failure.js';
import { client } from '../shell/identity.js';
import { tournamentPathOf } from '../shell/paths.js';
import { PreferenceFields } from '../shell/preference-fields.js';
import { useAction } from '../shell/use-action.js';
import { PlayerName } from '../table/names.js';
import { pingOf } from '../table/seat-plate.js';
import { points } from '../table/seat-words.js';
import { offersOf } from './end-offer.js';

interface MenuProps extends Pick<LiveTableProps, 'snapshot'> {
  /** Opens the dialog of a way to stop, in place of the menu. */
  readonly onAsk: (way: 'offer' | 'resign' | 'end') => void;
  readonly onClose: () => void;
}

function pauseWarning({ view }: LiveTableProps['snapshot']): string | null {
  if (!view.waits.hostMayPause) return 'A player ended your pause, so you cannot pause again in this hand.';
  if (!view.waits.hostHeldPlace || stillPlaying(view).every(({ id }) => id === view.hostId)) return null;
  const when = view.waits.hostResigned ? 'at once, since you have resigned' : 'after two minutes';
  return `If you pause, the others may resume ${when}. You then cannot pause again in this hand.`;
}

export function TableMenu({ snapshot, onAsk, onClose }: MenuProps): ReactNode {
  const { view, seat, timing } = snapshot;
  const { matchId } = view;
  const isHost = useIsHost(view);
  const mayEnd = useMayEnd(view);
  const tournament = tournamentPathOf(view);
  const action = useAction();
  const live = !isOver(view);
  const offers = offersOf(snapshot);
  const canPause = live && isHost && view.pausedBy !== 'host';
  const warning = canPause ? pauseWarning(snapshot) : null;
  return (
    <Dialog title={view.title ?? 'This table'} wide onClose={onClose}>
      <div className="two-columns">
        <div className="stack">
          <div className="actions even">
            {canPause && (
              <button
                type="button"
                className="button"
                disabled={!view.waits.hostMayPause}
                aria-describedby={warning === null ? undefined : 'pause-warning'}
                onClick={() => action.run(() => client.pauseMatch(matchId).then(onClose))}
              >
                Pause
              </button>
            )}
            <Link href={tournament ?? '/'} className="button">
              Leave
            </Link>
          </div>
          {warning !== null && <small id="pause-warning">{warning}</small>}
          {live && seat !== null && tournament !== null && <small>{LEFT_TABLE}</small>}
          {live && (seat !== null || mayEnd) && (
            <div className="actions even">
              {offers !== null && (
                <button type="button" className="button" onClick={() => onAsk('offer')}>
                  {offers.own ? 'Your offer' : 'Offer to end'}
                </button>
              )}
              {seat !== null && (
                <button type="button" className="button danger" onClick={() => onAsk('resign')}>
                  Resign
                </button>
              )}
              {mayEnd && (
                <button type="button" className="button danger" onClick={() => onAsk('end')}>
                  End
                </button>
              )}
            </div>
          )}
          <Failure of={action} />
          <PreferenceFields />
        </div>
        <div className="stack">
          <ul className="roll">
            {view.seats.flatMap(({ players, total }, index) =>
              players.map((player, place) => (
                <li key={`${index}:${place}`}>
                  <Swatch seat={index} />
                  <span className="clipped">
                    <PlayerName player={player} />
                  </span>
                  {player.bot === null && pingOf(timing, player.id) !== null && (
                    <small>{pingOf(timing, player.id)} ms ping</small>
                  )}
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
