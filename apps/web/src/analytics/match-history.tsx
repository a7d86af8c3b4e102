import { isOver, itemAt } from '@nertz/domain';
import type { MatchSummary } from '@nertz/protocol';
import { useInfiniteQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { counted } from '../cards/card-names.js';
import { day, ordinal, signed, whole } from '../charts/format.js';
import { Empty, Panel, Waiting } from '../charts/panels.js';
import { asVisitor, client } from '../shell/identity.js';
import { byCursor, ShowMore } from '../shell/paging.js';
import { matchPath, replayPath, reportPath } from '../shell/paths.js';
import { seatName } from '../table/seat-words.js';

const PAGE_SIZE = 10;

function placing(match: MatchSummary, seat: number): string {
  if (!isOver(match)) return match.status === 'lobby' ? 'Lobby' : 'In play';
  if (seat === -1) return 'Left';
  if (match.winners.length === 0) return 'Ended';
  if (match.winners.includes(seat)) return 'Won';
  const own = itemAt(match.totals, seat);
  return ordinal(
    1 + match.totals.filter((total, other) => total > own || match.winners.includes(other)).length,
  );
}

function MatchRow({
  match,
  playerId,
  change,
}: {
  readonly match: MatchSummary;
  readonly playerId: string;
  readonly change: number | undefined;
}): ReactNode {
  const { id, seats, totals, handsPlayed } = match;
  const seat = seats.findIndex(({ players }) => players.some((player) => player.id === playerId));
  const name =
    match.title ??
    `Against ${seats
      .filter((_, other) => other !== seat)
      .map(seatName)
      .join(', ')}`;
  const place = placing(match, seat);
  const total = totals[seat];
  return (
    <li>
      <div className="placing">
        <span className={place === 'Won' ? 'tag good' : 'tag'}>{place}</span>
        {change !== undefined && (
          <small className={change < 0 ? 'loss' : 'gain'} title="Change of rating">
            <span className="unseen">Rating </span>
            {signed(change, whole)}
          </small>
        )}
      </div>
      <div>
        <div className="clipped">{name}</div>
        <small>
          {day(match.createdAt)} · {counted(handsPlayed, 'hand')}
          {total !== undefined && handsPlayed > 0 && ` · ${whole(total)} points`}
        </small>
      </div>
      <div className="actions">
        {!isOver(match) && (
          <Link href={matchPath(id)} className="button small" aria-label={`Table: ${name}`}>
            Table
          </Link>
        )}
        {handsPlayed > 0 && (
          <>
            <Link href={reportPath(id)} className="button small" aria-label={`Report: ${name}`}>
              Report
            </Link>
            <Link
              href={replayPath(id, { seat: Math.max(seat, 0) })}
              className="button small"
              aria-label={`Replay: ${name}`}
            >
              Replay
            </Link>
          </>
        )}
      </div>
    </li>
  );
}

interface HistoryProps {
  readonly playerId: string;
  /** What each rated match did to the rating, by its id. */
  readonly changes: ReadonlyMap<string | null, number>;
}

export function MatchHistory({ playerId, changes }: HistoryProps): ReactNode {
  const listing = useInfiniteQuery({
    queryKey: ['matches', playerId],
    queryFn: ({ pageParam: cursor }) =>
      asVisitor(() => client.listMatches({ playerId, limit: PAGE_SIZE, cursor })),
    ...byCursor,
  });
  const items = listing.data?.pages.flatMap((page) => page.items) ?? [];
  return (
    <Panel title="Matches" note="Listed matches, and those that you were in">
      {listing.isPending && <Waiting>Fetching matches…</Waiting>}
      {listing.isSuccess && items.length === 0 && <Empty>No match to show.</Empty>}
      <ol className="history">
        {items.map((match) => (
          <MatchRow key={match.id} match={match} playerId={playerId} change={changes.get(match.id)} />
        ))}
      </ol>
      <ShowMore of={listing} />
    </Panel>
  );
}
