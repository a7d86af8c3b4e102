import type { Tournament } from '@nertz/protocol';
import { type ReactNode, useState } from 'react';
import { Panel } from '../charts/panels.js';
import { Confirm } from '../shell/confirm.js';
import { Failure } from '../shell/failure.js';
import { client } from '../shell/identity.js';
import { useAction } from '../shell/use-action.js';
import { EditDialog } from './edit-dialog.js';
import { PlayersDialog } from './players-dialog.js';
import { hasRoundsLeft, tablesInPlay } from './progress.js';
import { MAX_ROUNDS } from './settings-fields.js';
import type { LiveProps } from './with-tournament.js';

function endingWords(tournament: Tournament): string {
  const { round } = tournament;
  const inPlay = tablesInPlay(tournament).length > 0;
  const cut = inPlay ? `Round ${round} is still in play: its tables stop, and it does not count. ` : '';
  const finished = inPlay ? round - 1 : round;
  const result =
    finished === 0
      ? 'No round is finished, so the tournament is cancelled.'
      : `The standings after round ${finished} are final.`;
  return `${cut}${result} This cannot be undone.`;
}

export function OrganiserPanel({ live }: LiveProps): ReactNode {
  const { tournament, show } = live;
  const { id, status, paused, rounds, entrants } = tournament;
  const { tournaments } = client;
  const [dialog, setDialog] = useState<'edit' | 'players' | 'end' | null>(null);
  const close = (): void => setDialog(null);
  const action = useAction();
  const tooFew = status === 'open' && entrants.length < 2;
  const control = (
    label: string,
    change: () => Promise<Tournament>,
    { primary = false, disabled = false } = {},
  ): ReactNode => (
    <button
      type="button"
      className={primary ? 'button primary' : 'button'}
      disabled={action.busy || disabled}
      // By the second click of a double-click, the button may do something else.
      onClick={({ detail }) => detail < 2 && action.run(() => change().then(show))}
    >
      {label}
    </button>
  );
  return (
    <Panel
      title="You are the organiser"
      note={tooFew ? 'You can start once two players have entered.' : undefined}
    >
      <div className="actions even">
        {status === 'open' &&
          control('Start', () => tournaments.start(id), { primary: true, disabled: tooFew })}
        {paused
          ? control('Resume', () => tournaments.resume(id), { primary: true })
          : status === 'running' &&
            hasRoundsLeft(tournament) &&
            control('Hold the next round', () => tournaments.pause(id))}
        {status === 'running' &&
          rounds < MAX_ROUNDS &&
          control('Add a round', () => tournaments.edit(id, { rounds: rounds + 1 }))}
        <button type="button" className="button" onClick={() => setDialog('edit')}>
          Edit
        </button>
        <button
          type="button"
          className="button"
          disabled={entrants.length === 0}
          onClick={() => setDialog('players')}
        >
          Players
        </button>
        <button type="button" className="button danger" onClick={() => setDialog('end')}>
          End
        </button>
      </div>
      <Failure of={action} />
      {dialog === 'edit' && <EditDialog live={live} onClose={close} />}
      {dialog === 'players' && <PlayersDialog live={live} onClose={close} />}
      {dialog === 'end' && (
        <Confirm
          title="End the tournament?"
          verb="End the tournament"
          onConfirm={() => tournaments.end(id).then(show)}
          onClose={close}
        >
          <p> {endingWords(tournament)}</p>
        </Confirm>
      )}
    </Panel>
  );
}
