import { isOver } from '@nertz/domain';
import type { MatchSummary } from '@nertz/protocol';
import { useInfiniteQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { counted } from '../cards/card-names.js';
import { day, whole } from '../charts/format.js';
import { PracticeTag } from '../charts/practice-tag.js';
import { SeatNames } from '../charts/seat-names.js';
import { Empty, Panel, Waiting } from '../charts/panels.js';
import { reportLink } from '../results/report-link.js';
import { outcomeLabel, ratingLine, resultFor } from '../results/outcome-words.js';
import { asVisitor, client } from '../shell/identity.js';
import { byCursor, ShowMore } from '../shell/paging.js';
import { matchPath, replayPath } from '../shell/paths.js';
import { seatName } from '../table/seat-words.js';
import { isFiltered, queryOf, useProfileFilter } from './profile-filter.js';

const PAGE_SIZE = 10;

/** What to say of a match in which the player has no result. */
function stateOf(match: MatchSummary): string {
  if (!isOver(match)) return match.status === 'lobby' ? 'Lobby' : 'In play';
  return match.hand === 0 ? 'Closed' : 'Not seated';
}

function MatchRow({
  match,
  playerId,
}: {
  readonly match: MatchSummary;
  readonly playerId: string;
}): ReactNode {
  const { id, seats, totals, handsPlayed } = match;
  const result = resultFor(match, playerId);
  const seat =
    result?.seat ?? seats.findIndex(({ players }) => players.some((player) => player.id === playerId));
  const rivals = seats.filter((_, other) => other !== seat);
  const name = match.title ?? `Against ${rivals.map(seatName).join(', ')}`;
  const total = result?.total ?? totals[seat];
  return (
    <li>
      <span className={result?.outcome === 'won' ? 'tag good' : 'tag'}>
        {result ? outcomeLabel(result) : stateOf(match)}
      </span>
      <div>
        <div className="clipped">
          {match.title ?? (
            <>
              Against <SeatNames seats={rivals} />
            </>
          )}
        </div>
        <small>
          <PracticeTag match={match} /> {day(match.createdAt)} · {counted(handsPlayed, 'hand')}
          {total !== undefined && handsPlayed > 0 && ` · ${whole(total)} points`}
        </small>
        {result && <small>{ratingLine(match, result)}</small>}
      </div>
      <div className="actions">
        {!isOver(match) && (
          <Link href={matchPath(id)} className="button small" aria-label={`Table: ${name}`}>
            Table
          </Link>
        )}
        {handsPlayed > 0 && (
          <>
            <Link
              href={reportLink(id, { player: playerId })}
              className="button small"
              aria-label={`Report: ${name}`}
            >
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

export function MatchHistory({ playerId }: { readonly playerId: string }): ReactNode {
  const [filter] = useProfileFilter();
  const listing = useInfiniteQuery({
    queryKey: ['matches', playerId, filter],
    queryFn: ({ pageParam: cursor }) =>
      asVisitor(() =>
        client.listMatches({ ...queryOf(filter), playerId, limit: PAGE_SIZE, cursor, ratings: true }),
      ),
    ...byCursor,
  });
  const items = listing.data?.pages.flatMap((page) => page.items) ?? [];
  return (
    <Panel
      title="Matches"
      note="Listed matches, and those that you were in. Practice is left out of the figures."
    >
      {listing.isPending && <Waiting>Fetching matches…</Waiting>}
      {listing.isSuccess && items.length === 0 && (
        <Empty>{isFiltered(filter) ? 'No match fits these filters.' : 'No match to show.'}</Empty>
      )}
      <ol className="history">
        {items.map((match) => (
          <MatchRow key={match.id} match={match} playerId={playerId} />
        ))}
      </ol>
      <ShowMore of={listing} />
    </Panel>
  );
}
