import type { MatchListing, MatchSummary } from '@nertz/client';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { PracticeTag } from '../charts/practice-tag.js';
import { SeatNames } from '../charts/seat-names.js';
import { Failure } from '../shell/failure.js';
import { asVisitor, client, useIdentity } from '../shell/identity.js';
import { matchPath } from '../shell/paths.js';
import { goalWords } from '../shell/rule-words.js';
import { seatName } from '../table/seat-words.js';

const REFRESH_MS = 10_000;
const SHOWN = 6;
const PAGE_SIZE = 50;

const newest = async (query: MatchListing): Promise<MatchSummary[]> =>
  (await asVisitor(() => client.listMatches({ ...query, limit: PAGE_SIZE }))).items;

async function everyOne(query: MatchListing): Promise<MatchSummary[]> {
  const { items, nextCursor } = await asVisitor(() => client.listMatches({ ...query, limit: PAGE_SIZE }));
  return nextCursor === null ? items : [...items, ...(await everyOne({ ...query, cursor: nextCursor }))];
}

/** A match can be in two answers, or move from one to the other between them. */
const merged = (...lists: MatchSummary[][]): MatchSummary[] =>
  [...new Map(lists.flat().map((match) => [match.id, match])).values()].sort(
    (one, other) => other.createdAt - one.createdAt,
  );

async function loadTables(id: string | undefined): Promise<Record<'own' | 'open' | 'live', MatchSummary[]>> {
  const [played, hosted, open, playing, between] = await Promise.all([
    id === undefined ? [] : everyOne({ playerId: id, over: false }),
    id === undefined ? [] : everyOne({ hostId: id, over: false }),
    newest({ open: true, status: 'lobby', attended: true }),
    newest({ status: 'playing', attended: true }),
    newest({ status: 'between', attended: true }),
  ]);
  const seated = ({ seats }: MatchSummary): boolean =>
    seats.some(({ players }) => players.some((player) => player.id === id));
  const others = (match: MatchSummary): boolean => !seated(match);
  return {
    own: merged(played.filter(seated), hosted),
    open: open.filter(others),
    live: merged(playing, between).filter(others),
  };
}

function describe({ status, seats, hand, rules }: MatchSummary): string {
  const open = seats.flatMap(({ players }) => players).filter(({ kind }) => kind === 'open').length;
  const state = status === 'lobby' ? `${open} open` : `hand ${hand}${status === 'paused' ? ', paused' : ''}`;
  return `${seats.length} seats · ${state} · ${goalWords(rules)}`;
}

interface ListProps {
  readonly title: string;
  readonly verb: string;
  readonly matches: readonly MatchSummary[] | undefined;
  readonly none?: string;
  readonly pathOf?: (id: string) => string;
}

function TableList({ title, verb, matches, none, pathOf = matchPath }: ListProps): ReactNode {
  const [all, setAll] = useState(false);
  return (
    <section className="panel stack">
      <h2>{title}</h2>
      {matches?.length === 0 && <p className="muted">{none}</p>}
      <ul className="tables">
        {matches?.slice(0, all ? undefined : SHOWN).map((match) => {
          const taken = match.seats.filter(({ players }) => players.some(({ id }) => id !== null));
          const name = match.title ?? (taken.map(seatName).join(', ') || 'An empty table');
          return (
            <li key={match.id}>
              <div className="clipped">
                <b>{match.title !== null || taken.length === 0 ? name : <SeatNames seats={taken} />}</b>
                <small>
                  {describe(match)} <PracticeTag match={match} />
                </small>
              </div>
              <Link href={pathOf(match.id)} className="button small" aria-label={`${verb}: ${name}`}>
                {verb}
              </Link>
            </li>
          );
        })}
      </ul>
      {!all && matches !== undefined && matches.length > SHOWN && (
        <button type="button" className="button small" onClick={() => setAll(true)}>
          Show {matches.length - SHOWN} more
        </button>
      )}
    </section>
  );
}

export function TableLists(): ReactNode {
  const id = useIdentity()?.id;
  const tables = useQuery({
    queryKey: ['tables', id],
    queryFn: () => loadTables(id),
    refetchInterval: REFRESH_MS,
  });
  const { own = [], open, live } = tables.data ?? {};
  return (
    <>
      {own.length > 0 && <TableList title="Your tables" verb="Return" matches={own} />}
      <TableList
        title="Open tables"
        verb="Join"
        matches={open}
        none="Nobody is waiting just now. Open a table and list it."
        pathOf={(matchId) => `/j/${matchId}`}
      />
      <TableList title="Live now" verb="Watch" matches={live} none="No listed match is in play." />
      <Failure of={tables} />
    </>
  );
}
