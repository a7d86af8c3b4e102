import type { MatchListing, MatchSummary } from '@nertz/client';
import type { Status } from '@nertz/domain';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { Failure } from '../shell/failure.js';
import { asVisitor, client, useIdentity } from '../shell/identity.js';
import { matchPath } from '../shell/paths.js';
import { seatName } from '../table/seat-words.js';

const REFRESH_MS = 10_000;
const SHOWN = 6;

const list = async (query: MatchListing): Promise<MatchSummary[]> =>
  (await asVisitor(() => client.listMatches({ limit: 20, ...query }))).items;

const holdsPlace = ({ seats }: MatchSummary, id: string | undefined): boolean =>
  seats.some(({ players }) => players.some((player) => player.id === id));

async function loadTables(id: string | undefined): Promise<Record<'own' | 'open' | 'live', MatchSummary[]>> {
  const [own, open, playing, between] = await Promise.all([
    id === undefined ? [] : list({ playerId: id }),
    list({ open: true, status: 'lobby', attended: true }),
    list({ status: 'playing', attended: true }),
    list({ status: 'between', attended: true }),
  ]);
  const ended: readonly Status[] = ['finished', 'abandoned'];
  const others = (match: MatchSummary): boolean => !holdsPlace(match, id);
  // A match can move from one list to the other between the two answers.
  const live = new Map([...playing, ...between].map((match) => [match.id, match]));
  return {
    own: own.filter(
      (match) => !ended.includes(match.status) && (match.hostId === id || holdsPlace(match, id)),
    ),
    open: open.filter(others),
    live: [...live.values()].filter(others),
  };
}

function describe({ status, seats, hand, rules }: MatchSummary): string {
  const open = seats.flatMap(({ players }) => players).filter(({ kind }) => kind === 'open').length;
  const state = status === 'lobby' ? `${open} open` : `hand ${hand}`;
  return `${seats.length} seats · ${state} · to ${rules.targetScore}`;
}

interface ListProps {
  readonly title: string;
  readonly verb: string;
  readonly matches: readonly MatchSummary[] | undefined;
  readonly none?: string;
  readonly pathOf?: (id: string) => string;
}

function TableList({ title, verb, matches, none, pathOf = matchPath }: ListProps): ReactNode {
  return (
    <section className="panel stack">
      <h2>{title}</h2>
      {matches?.length === 0 && <p className="muted">{none}</p>}
      <ul className="tables">
        {matches?.slice(0, SHOWN).map((match) => {
          const taken = match.seats.filter(({ players }) => players.some(({ id }) => id !== null));
          const name = match.title ?? (taken.map(seatName).join(', ') || 'An empty table');
          return (
            <li key={match.id}>
              <div className="clipped">
                <b>{name}</b>
                <small>{describe(match)}</small>
              </div>
              <Link href={pathOf(match.id)} className="button small" aria-label={`${verb}: ${name}`}>
                {verb}
              </Link>
            </li>
          );
        })}
      </ul>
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
