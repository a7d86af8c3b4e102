import './inbox.css';
import type { Player } from '@nertz/protocol';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { Failure } from '../shell/failure.js';
import { asPlayer, client, useIdentity } from '../shell/identity.js';
import { matchPath } from '../shell/paths.js';
import { useAction } from '../shell/use-action.js';

/** As long as a quick match. The lobby can change it. */
const RULES = { targetScore: 50 };

export function OnlineDot(): ReactNode {
  return (
    <span className="online-dot" title="Online">
      <span className="unseen">Online: </span>
    </span>
  );
}

/** Opens a table for two, with a place reserved for this player. */
export function ChallengeButton({
  player: { id, name },
}: {
  readonly player: Pick<Player, 'id' | 'name'>;
}): ReactNode {
  const action = useAction();
  const [, navigate] = useLocation();
  async function challenge(): Promise<void> {
    const match = await asPlayer(() =>
      client.createMatch({ rules: RULES, seats: [{ kind: 'me' }, { kind: 'player', playerId: id }] }),
    );
    navigate(matchPath(match.id));
  }
  if (useIdentity()?.id === id) return null;
  return (
    <>
      <button
        type="button"
        className="button small"
        aria-label={`Challenge ${name}`}
        disabled={action.busy}
        onClick={() => action.run(challenge)}
      >
        Challenge
      </button>
      <Failure of={action} />
    </>
  );
}
