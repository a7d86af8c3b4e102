import './tournaments.css';
import { NertzError } from '@nertz/client';
import type { League } from '@nertz/protocol';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Fragment, type ReactNode } from 'react';
import { Link, useLocation, useSearch } from 'wouter';
import { counted } from '../cards/card-names.js';
import { day, tenths } from '../charts/format.js';
import { Empty, Panel } from '../charts/panels.js';
import { Select } from '../shell/fields.js';
import { asVisitor, client, useIdentity } from '../shell/identity.js';
import { FailedPage, Loading, MessagePage, Page } from '../shell/page.js';
import { numberIn, tournamentPath } from '../shell/paths.js';
import { PlayerName } from '../table/names.js';
import { leagueCsvPath, leaguePath } from './league-paths.js';
import { CsvLink, RankTable } from './rank-table.js';
import { titleOf } from './status-words.js';

/** Each night's score, struck out if it is not among the `best`. */
function nightCells(nights: readonly (number | null)[], best = Infinity): ReactNode[] {
  const counting = [...nights.keys()]
    .sort((one, other) => (nights[other] ?? -1) - (nights[one] ?? -1))
    .slice(0, best);
  return nights.map((score, night) =>
    score === null || counting.includes(night) ? tenths(score) : <s key={night}>{tenths(score)}</s>,
  );
}

function Season({ season, best }: { readonly season: League; readonly best: number | undefined }): ReactNode {
  const { organiserId, league, nights, items } = season;
  const [, navigate] = useLocation();
  const choices = [...new Set([...nights.keys(), best ?? 0])].filter((count) => count > 0);
  return (
    <Panel title="Season" control={<CsvLink path={leagueCsvPath(organiserId, league, best)} name={league} />}>
      <Select
        label="Nights that count"
        value={best}
        options={[[undefined, 'All'], ...choices.map((count) => [count, `Best ${count}`] as const)]}
        onChange={(count) => navigate(leaguePath(organiserId, league, count), { replace: true })}
      />
      <RankTable
        label="Season"
        rows={items}
        parts={nights.map((_, index) => `Night ${index + 1}`)}
        partsOf={(row) => nightCells(row.nights, best)}
        write={tenths}
      />
      <small>
        A night scores from 0 to 100: the share of the other players that you finished above, with a tie
        counting half.
      </small>
    </Panel>
  );
}

function Nights({ season: { nights, items } }: { readonly season: League }): ReactNode {
  const rows = nights.map(({ id, title, endedAt }, night) => {
    const players = items.filter((row) => row.nights[night] !== null);
    const top = Math.max(...players.map((row) => row.nights[night] ?? 0));
    return (
      <li key={id}>
        <Link href={tournamentPath(id)}>
          Night {night + 1}: <bdi>{titleOf({ title })}</bdi>
        </Link>
        <small>
          {day(endedAt)} · {counted(players.length, 'player')}
          {players
            .filter((row) => row.nights[night] === top)
            .map((winner, index) => (
              <Fragment key={winner.playerId}>
                {index === 0 ? ' · won by ' : ', '}
                <PlayerName player={{ ...winner, bot: null }} />
              </Fragment>
            ))}
        </small>
      </li>
    );
  });
  return (
    <Panel title="Nights">
      <ul className="stack nights">{rows.toReversed()}</ul>
    </Panel>
  );
}

export function LeaguePage({ organiserId }: { readonly organiserId: string }): ReactNode {
  const search = useSearch();
  const name = new URLSearchParams(search).get('name') ?? '';
  const best = numberIn(search, 'best') || undefined;
  const ownId = useIdentity()?.id;
  const query = useQuery({
    queryKey: ['league', organiserId, name, best],
    queryFn: () => asVisitor(() => client.tournaments.getLeague(organiserId, name, { best })),
    placeholderData: keepPreviousData,
  });
  const { data: season, error } = query;
  if (error instanceof NertzError && (error.code === 'not_found' || error.code === 'invalid'))
    return <MessagePage title="No such league">Check the link with its organiser.</MessagePage>;
  if (error !== null) return <FailedPage title="This league cannot be opened" of={query} />;
  if (season === undefined) return <Loading />;
  return (
    <Page title={season.league}>
      <header className="study-head tournament-head">
        <div>
          <h1 dir="auto">{season.league}</h1>
          <p className="muted">
            A league · {counted(season.nights.length, 'night')} · organised by{' '}
            <bdi>{season.organiserName}</bdi>
          </p>
        </div>
        {ownId === season.organiserId && (
          <Link href={`/tournaments?league=${encodeURIComponent(season.league)}`} className="button primary">
            Run another night
          </Link>
        )}
      </header>
      {season.nights.length === 0 ? (
        <Empty>The table appears here when the first night has finished.</Empty>
      ) : (
        <div className="tournament-columns">
          <Season season={season} best={best} />
          <Nights season={season} />
        </div>
      )}
    </Page>
  );
}
