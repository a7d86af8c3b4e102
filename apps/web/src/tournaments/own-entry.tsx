import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { Panel } from '../charts/panels.js';
import { Confirm } from '../shell/confirm.js';
import { Failure } from '../shell/failure.js';
import { asPlayer, client, useIdentity } from '../shell/identity.js';
import { matchPath } from '../shell/paths.js';
import { useAction } from '../shell/use-action.js';
import { hasEntered, hasRoundsLeft, tablesInPlay } from './progress.js';
import { useNameField } from './use-name-field.js';
import type { LiveProps } from './with-tournament.js';

function EntryForm({ live: { tournament, show } }: LiveProps): ReactNode {
  const { id, round } = tournament;
  const name = useNameField();
  const action = useAction();
  async function enter(): Promise<void> {
    await name.save();
    show(await asPlayer(() => client.tournaments.enter(id)));
  }
  return (
    <Panel
      title="Play in it"
      note={round > 0 ? `It has begun, and you can play from round ${round + 1}.` : undefined}
    >
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          action.run(enter);
        }}
      >
        {name.field}
        <button type="submit" className="button primary" disabled={action.busy}>
          Enter
        </button>
        <Failure of={action} />
      </form>
    </Panel>
  );
}

function Entered({ live: { tournament, show } }: LiveProps): ReactNode {
  const { id, round } = tournament;
  const [asking, setAsking] = useState(false);
  return (
    <Panel
      title="You have entered"
      control={
        <button type="button" className="button small" onClick={() => setAsking(true)}>
          Withdraw
        </button>
      }
    >
      <small>Keep this site open, and you are taken to your table when round {round + 1} begins.</small>
      {asking && (
        <Confirm
          title="Withdraw?"
          verb="Withdraw"
          onConfirm={() => client.tournaments.withdraw(id).then(show)}
          onClose={() => setAsking(false)}
        >
          <p>
            {' '}
            You get no table from round {round + 1} on, unless you enter again. A round that you miss scores
            no more than its lowest finisher.
          </p>
        </Confirm>
      )}
    </Panel>
  );
}

/** The way in, the way out, and the way to the reader's table. */
export function OwnEntry({ live }: LiveProps): ReactNode {
  const { tournament } = live;
  const ownId = useIdentity()?.id;
  const table = tablesInPlay(tournament).find(({ playerIds }) => playerIds.includes(ownId ?? ''));
  const toEnter =
    tournament.kind === 'bot' ? (
      <Panel title="For bots only">
        <p className="muted">
          A bot enters with <code>nertz bot --tournament {tournament.code}</code>.
        </p>
      </Panel>
    ) : (
      <EntryForm live={live} />
    );
  return (
    <>
      {table && (
        <Link href={matchPath(table.matchId)} className="button primary">
          Go to your table
        </Link>
      )}
      {hasRoundsLeft(tournament) && (hasEntered(tournament, ownId) ? <Entered live={live} /> : toEnter)}
    </>
  );
}
