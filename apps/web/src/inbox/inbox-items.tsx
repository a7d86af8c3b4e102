import './inbox.css';
import type { InboxItem } from '@nertz/client';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { Failure } from '../shell/failure.js';
import { client } from '../shell/identity.js';
import { matchPath } from '../shell/paths.js';
import { useAction } from '../shell/use-action.js';
import { PlayerName } from '../table/names.js';
import { useInbox } from './own-inbox.js';

const WORDS: Record<InboxItem['reason'], string> = {
  invited: 'invites you to play',
  rematch: 'asks for a rematch',
  paired: 'Your quick match is waiting',
  tournament: 'Your table in the tournament is waiting',
};

/** What waits for this player, other than the match that the page shows. */
export function useWaitingItems(): InboxItem[] {
  const [path] = useLocation();
  return useInbox().items.filter(({ matchId }) => matchPath(matchId) !== path);
}

function Item({ item: { matchId, reason, from } }: { readonly item: InboxItem }): ReactNode {
  const declining = useAction();
  return (
    <li>
      <p>
        {from && (
          <b>
            <PlayerName player={{ ...from, bot: null }} />{' '}
          </b>
        )}
        {WORDS[reason]}
      </p>
      <Link href={matchPath(matchId)} className="button primary small">
        {from ? 'Accept' : 'Go'}
      </Link>
      <button
        type="button"
        className="button small"
        disabled={declining.busy}
        onClick={() => declining.run(() => client.decline(matchId))}
      >
        {reason === 'tournament' ? 'Miss the round' : 'Decline'}
      </button>
      <Failure of={declining} />
    </li>
  );
}

export function InboxItems({ items }: { readonly items: readonly InboxItem[] }): ReactNode {
  return (
    <ul className="inbox-items">
      {items.map((item) => (
        <Item key={item.matchId} item={item} />
      ))}
    </ul>
  );
}
