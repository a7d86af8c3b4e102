import type { Leader } from '@nertz/protocol';
import { useInfiniteQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { whole } from '../charts/format.js';
import { Panel } from '../charts/panels.js';
import { ChallengeButton, OnlineDot } from '../inbox/challenge.js';
import { asVisitor, client, useIdentity } from '../shell/identity.js';
import { byCursor, ShowMore } from '../shell/paging.js';
import { profilePath } from '../shell/paths.js';
import { PlayerName } from '../table/names.js';

const REFRESH_MS = 10_000;
const SHOWN = 8;

/** Those who can be challenged now, whether they have a rating or not. */
export function OnlineNow({ kind }: Pick<Leader, 'kind'>): ReactNode {
  const ownId = useIdentity()?.id;
  const listing = useInfiniteQuery({
    queryKey: ['online', kind],
    queryFn: ({ pageParam: cursor }) =>
      asVisitor(() => client.getLeaderboard({ kind, online: true, limit: SHOWN, cursor })),
    refetchInterval: REFRESH_MS,
    ...byCursor,
  });
  const others = listing.data?.pages.flatMap(({ items }) => items).filter(({ id }) => id !== ownId);
  return (
    <Panel title="Online now">
      {others?.length === 0 && (
        <p className="muted">{kind === 'bot' ? 'No player’s bot is online.' : 'Nobody else is online.'}</p>
      )}
      <ul className="online-list">
        {others?.map((player) => (
          <li key={player.id}>
            <div className="clipped">
              <OnlineDot />
              <Link href={profilePath(player.id)}>
                <PlayerName player={{ ...player, bot: null }} />
              </Link>
              <small>{player.matches === 0 ? 'Unrated' : whole(player.rating)}</small>
            </div>
            <ChallengeButton player={player} />
          </li>
        ))}
      </ul>
      <ShowMore of={listing} />
    </Panel>
  );
}
