import { RULE_RANGES } from '@nertz/domain';
import type { Tournament } from '@nertz/protocol';
import { type ReactNode, useState } from 'react';
import { counted } from '../cards/card-names.js';
import { Confirm } from '../shell/confirm.js';
import { Dialog } from '../shell/dialog.js';
import { Failure } from '../shell/failure.js';
import { Icon } from '../shell/icon.js';
import { client } from '../shell/identity.js';
import { useAction } from '../shell/use-action.js';
import { PlayerName } from '../table/names.js';
import { isolated } from '../table/seat-words.js';
import type { LiveProps } from './with-tournament.js';

type Entrant = Tournament['entrants'][number];

const PILE_SIZES = Array.from({ length: RULE_RANGES.nertzPileSize[1] }, (_, index) => index + 1);

interface RowProps extends LiveProps {
  readonly entrant: Entrant;
  readonly onRemove: () => void;
}

function Row({ live: { tournament, show }, entrant, onRemove }: RowProps): ReactNode {
  const { playerId, name, nertzPileSize } = entrant;
  const action = useAction();
  return (
    <li>
      <b className="clipped">
        <PlayerName player={{ ...entrant, bot: null }} />
      </b>
      <select
        aria-label={`Handicap for ${name}`}
        value={nertzPileSize ?? ''}
        onChange={({ target }) => {
          const size = Number(target.value) || null;
          action.run(() => client.tournaments.setHandicap(tournament.id, playerId, size).then(show));
        }}
      >
        <option value="">No handicap</option>
        {PILE_SIZES.map((size) => (
          <option key={size} value={size}>
            {counted(size, 'card')}
          </option>
        ))}
      </select>
      <button
        type="button"
        className="icon-button"
        aria-label={`Remove ${name}`}
        title="Remove this player"
        disabled={playerId === tournament.organiserId}
        onClick={onRemove}
      >
        <Icon name="close" />
      </button>
      <Failure of={action} />
    </li>
  );
}

/** The organiser's list of entrants, for handicaps and removals. */
export function PlayersDialog({ live, onClose }: LiveProps & { readonly onClose: () => void }): ReactNode {
  const { id, entrants, rules } = live.tournament;
  const [removing, setRemoving] = useState<Entrant | null>(null);
  return (
    <>
      <Dialog title="Players" onClose={onClose}>
        <div className="stack">
          <p className="muted">
            A handicap is a Nertz pile of another size than the usual {rules.nertzPileSize}, from the next
            round on. A smaller one is easier.
          </p>
          <ul className="entrant-controls">
            {entrants.map((entrant) => (
              <Row
                key={entrant.playerId}
                live={live}
                entrant={entrant}
                onRemove={() => setRemoving(entrant)}
              />
            ))}
          </ul>
        </div>
      </Dialog>
      {removing !== null && (
        <Confirm
          title={`Remove ${isolated(removing.name)}?`}
          verb="Remove"
          onConfirm={() => client.tournaments.withdraw(id, removing.playerId).then(live.show)}
          onClose={() => setRemoving(null)}
        >
          <p>
            {' '}
            They get no table in later rounds, and cannot enter again. The rounds that they have played still
            count.
          </p>
        </Confirm>
      )}
    </>
  );
}
