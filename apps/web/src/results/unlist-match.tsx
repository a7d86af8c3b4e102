import { isOver } from '@nertz/domain';
import type { MatchSummary } from '@nertz/protocol';
import { type ReactNode, useState } from 'react';
import { Confirm } from '../shell/confirm.js';
import { client, useIdentity } from '../shell/identity.js';

interface Props {
  readonly match: MatchSummary;
  readonly className?: string;
}

/** Lets the host of a finished public match take it off the lists. Anyone else sees nothing. */
export function UnlistMatch({ match, className }: Props): ReactNode {
  const [asking, setAsking] = useState(false);
  const [unlisted, setUnlisted] = useState(false);
  const isHost = useIdentity()?.id === match.hostId;
  async function unlist(): Promise<void> {
    await client.editMatch(match.id, { visibility: 'unlisted' });
    setUnlisted(true);
  }
  if (unlisted) return <output className={className}>This match is now unlisted.</output>;
  if (!isHost || match.visibility !== 'public' || !isOver(match)) return null;
  return (
    <>
      <p className={className}>
        This match is public.{' '}
        <button type="button" className="link" onClick={() => setAsking(true)}>
          Unlist it
        </button>
      </p>
      {asking && (
        <Confirm title="Unlist this match?" verb="Unlist" onConfirm={unlist} onClose={() => setAsking(false)}>
          <p>
            It leaves the public lists and exports, and cannot be listed again. Its players still find it, its
            link still works, and its result still counts.
          </p>
        </Confirm>
      )}
    </>
  );
}
