import '../charts/ranks.css';
import './leaderboard.css';
import type { Leader, Leaderboard } from '@nertz/protocol';
import { keepPreviousData, skipToken, useInfiniteQuery, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Link, useLocation, useSearch } from 'wouter';
import { capitalised, ordinal, whole } from '../charts/format.js';
import { DataTable, Empty, Headings, Panel, Waiting } from '../charts/panels.js';
import { OnlineDot } from '../inbox/challenge.js';
import { PROVISIONAL } from '../results/provisional.js';
import { isPassing } from '../shell/failure-words.js';
import { Failure } from '../shell/failure.js';
import { Choice } from '../shell/fields.js';
import { asVisitor, client, useIdentity } from '../shell/identity.js';
import { Page } from '../shell/page.js';
import { byCursor, ShowMore } from '../shell/paging.js';
import { profilePath } from '../shell/paths.js';
import { PlayerName } from '../table/names.js';
import { OnlineNow } from './online-now.js';

type Kind = Leader['kind'];

const KINDS = [
  ['human', 'People'],
  ['bot', 'Players’ bots'],
] as const;
const NOBODY: Record<Kind, string> = {
  human: 'Nobody is rated yet. Finish a match to 25 or more, and the first place is yours.',
  bot: 'No player’s own bot has finished a rated match yet.',
};

function Levels({ levels }: Pick<Leaderboard, 'levels'>): ReactNode {
  return (
    <Panel
      title="House bots"
      note="Their ratings are fixed, so beating an easy bot over and over gains next to nothing."
    >
      <DataTable label="House bots">
        <Headings of={['Level', 'Rating']} />
        <tbody>
          {levels
            .toSorted((one, other) => other.rating - one.rating)
            .map(({ level, rating }) => (
              <tr key={level}>
                <th scope="row">
                  <PlayerName player={{ name: capitalised(level), kind: 'bot', bot: level }} />
                </th>
                <td>{whole(rating)}</td>
              </tr>
            ))}
        </tbody>
      </DataTable>
    </Panel>
  );
}

function Board({ kind }: { readonly kind: Kind }): ReactNode {
  const [name, setName] = useState('');
  const ownId = useIdentity()?.id;
  const listing = useInfiniteQuery({
    queryKey: ['leaderboard', kind, name.trim()],
    placeholderData: keepPreviousData,
    queryFn: ({ pageParam: cursor }) =>
      asVisitor(() => client.getLeaderboard({ kind, cursor, name: name.trim() || undefined })),
    ...byCursor,
  });
  const first = listing.data?.pages[0];
  const items = listing.data?.pages.flatMap((page) => page.items) ?? [];
  const own = useQuery({
    queryKey: ['player', ownId],
    queryFn: ownId === undefined ? skipToken : () => asVisitor(() => client.getPlayer(ownId)),
  });
  const me = own.data;
  const standing =
    me?.kind === kind && me.rating
      ? `You are ${ordinal(me.rating.rank)}, with ${me.rating.provisional ? 'a provisional ' : ''}${whole(me.rating.rating)}.`
      : undefined;
  return (
    <div className="board-columns">
      <OnlineNow kind={kind} />
      <Panel title={kind === 'human' ? 'People' : 'Players’ bots'} note={standing}>
        <input
          type="text"
          aria-label="Find a player"
          placeholder="Find a player"
          autoComplete="off"
          maxLength={64}
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
        {listing.isPending && <Waiting>Fetching the ratings…</Waiting>}
        {first?.items.length === 0 && (
          <Empty>{name.trim() === '' ? NOBODY[kind] : 'No rated player has such a name.'}</Empty>
        )}
        {items.length > 0 && (
          <DataTable label="Leaderboard">
            <Headings of={['Rank', 'Player', 'Matches', 'Rating']} />
            <tbody className="leaders">
              {items.map(({ id, name, rank, rating, matches, provisional, online }) => (
                <tr key={id} className={id === ownId ? 'marked' : undefined}>
                  <td>
                    <span className={provisional ? 'medal' : `medal rank-${rank}`}>{rank}</span>
                  </td>
                  <th scope="row" className="clipped">
                    {online && <OnlineDot />}
                    <Link href={profilePath(id)}>
                      <PlayerName player={{ name, kind, bot: null }} />
                    </Link>
                    {provisional && <small>Provisional</small>}
                  </th>
                  <td>{matches}</td>
                  <td>
                    <b>{whole(rating)}</b>
                  </td>
                </tr>
              ))}
            </tbody>
          </DataTable>
        )}
        {items.some(({ provisional }) => provisional) && <small>{PROVISIONAL}</small>}
        {listing.isSuccess && isPassing(own.error) && <Failure of={own} />}
        <ShowMore of={listing} />
      </Panel>
      {first && <Levels levels={first.levels} />}
    </div>
  );
}

export function LeaderboardPage(): ReactNode {
  const [, navigate] = useLocation();
  const kind = new URLSearchParams(useSearch()).get('kind') === 'bot' ? 'bot' : 'human';
  return (
    <Page title="Leaderboard">
      <header className="study-head board-head">
        <div>
          <h1>Leaderboard</h1>
          <p className="muted">A rating starts cautious, and rises as matches prove it.</p>
        </div>
        <Choice
          label="Show"
          value={kind}
          options={KINDS}
          onChange={(next) =>
            navigate(next === 'bot' ? '/leaderboard?kind=bot' : '/leaderboard', { replace: true })
          }
        />
      </header>
      <Board key={kind} kind={kind} />
    </Page>
  );
}
