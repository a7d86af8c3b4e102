import type { Analytics, GroupBy, Habit, Totals } from '@nertz/protocol';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { counted } from '../cards/card-names.js';
import { percent, seconds, tenths, whole } from '../charts/format.js';
import { MeasureTable } from '../charts/measure-table.js';
import { Empty, Panel, type Tile, Tiles, Waiting } from '../charts/panels.js';
import { Failure } from '../shell/failure.js';
import { Select } from '../shell/fields.js';
import { asVisitor, client } from '../shell/identity.js';
import { HeadToHead } from './head-to-head.js';
import { inOwnTimeZone } from './own-time-zone.js';
import {
  isFiltered,
  PERIODS,
  type ProfileFilter,
  queryOf,
  RIVALS,
  SIZES,
  useProfileFilter,
} from './profile-filter.js';
import { TrendChart } from './trends.js';

/** A longer record is drawn by the week. */
const MOST_DAYS = 60;

const HABITS: Record<Habit['code'], string> = {
  nertz_pile: 'Leaving the Nertz card waiting',
  spaces: 'Spending spaces on the waste',
  low_cards: 'Sitting on Aces and 2s',
  turned_past: 'Turning past playable cards',
  idle: 'Standing still',
};

async function loadAnalytics(
  playerId: string,
  filter: ProfileFilter,
): Promise<[overTime: Analytics, byRival: Analytics]> {
  const ask = (groupBy: GroupBy): Promise<Analytics> =>
    inOwnTimeZone((timeZone) =>
      asVisitor(() => client.getAnalytics(playerId, { ...queryOf(filter), groupBy, timeZone })),
    );
  const [days, rivals] = await Promise.all([ask('day'), ask('opponent')]);
  return [days.groups.length > MOST_DAYS ? await ask('week') : days, rivals];
}

const hasEarlierMatches = ({ totals, recent }: Analytics): boolean => totals.matches > recent.totals.matches;

function tilesOf(analytics: Analytics): Tile[] {
  const { totals, recent } = analytics;
  const tile = (label: string, write: (of: Totals) => string, note: string): Tile => [
    label,
    write(totals),
    hasEarlierMatches(analytics) ? `${write(recent.totals)} in the last ${recent.totals.matches}` : note,
  ];
  return [
    ['Matches', whole(totals.matches), counted(totals.hands, 'hand')],
    tile('Win rate', (of) => percent(of.winRate), counted(totals.wins, 'win')),
    tile('Points a hand', (of) => tenths(of.pointsPerHand), counted(totals.calls, 'Nertz call')),
    tile(
      'Usual reaction',
      (of) => seconds(of.reactionMedianMs),
      `${whole(totals.actionsPerMinute)} actions a minute`,
    ),
  ];
}

/** The advice speaks to the player, so anyone else reads it as a quotation. */
function HabitPanel({ habit, own }: Pick<Analytics, 'habit'> & { readonly own: boolean }): ReactNode {
  const advice = habit && `${habit.evidence} ${habit.advice}`;
  return (
    <section className="panel habit">
      <h2>A habit in these matches</h2>
      <b>{habit === null ? 'None stands out' : HABITS[habit.code]}</b>
      <p>
        {advice === null
          ? 'A habit is named here once it shows clearly in the play.'
          : own
            ? advice
            : `The advice to this player: “${advice}”`}
      </p>
    </section>
  );
}

interface PlayerAnalyticsProps {
  readonly playerId: string;
  readonly own: boolean;
  /** Shown beside the trend. */
  readonly rating: ReactNode;
  /** Shown under the head to head. */
  readonly matches: ReactNode;
}

/** A player's figures, under the filters that the reader sets. */
export function PlayerAnalytics({ playerId, own, rating, matches }: PlayerAnalyticsProps): ReactNode {
  const [filter, setFilter] = useProfileFilter();
  const query = useQuery({
    queryKey: ['analytics', playerId, filter],
    queryFn: () => loadAnalytics(playerId, filter),
    placeholderData: keepPreviousData,
  });
  const filtered = isFiltered(filter);
  const filters = (filtered || (query.data?.[0].totals.hands ?? 0) > 0) && (
    <div className="study-filters profile-filters">
      <Select label="Period" value={filter.days} options={PERIODS} onChange={(days) => setFilter({ days })} />
      <Select
        label="Rivals"
        value={filter.rivals}
        options={RIVALS}
        onChange={(rivals) => setFilter({ rivals })}
      />
      <Select label="Table" value={filter.seats} options={SIZES} onChange={(seats) => setFilter({ seats })} />
    </div>
  );
  if (query.data === undefined) {
    return (
      <>
        {filters}
        {query.isPending ? <Waiting>Adding up the hands…</Waiting> : <Failure of={query} />}
      </>
    );
  }
  const [analytics, byRival] = query.data;
  const { totals, recent, groups, groupBy, pending } = analytics;
  const columns = [
    { name: 'All', measures: totals },
    ...(hasEarlierMatches(analytics)
      ? [{ name: `Last ${recent.totals.matches}`, measures: recent.totals }]
      : []),
  ];
  return (
    <>
      {filters}
      {pending > 0 && <p className="muted">The latest hands are still being counted.</p>}
      {totals.hands === 0 ? (
        <>
          <Empty>
            {filtered
              ? 'No hand fits these filters.'
              : 'Figures, trends and advice appear after the first hand that is not practice.'}
            {own && !filtered && (
              <Link href="/" className="button primary">
                Play a hand
              </Link>
            )}
          </Empty>
          {matches}
        </>
      ) : (
        <>
          <Tiles tiles={tilesOf(analytics)} />
          <HabitPanel habit={analytics.habit} own={own} />
          <div className="two-columns study-row">
            {rating}
            <TrendChart groups={groups} period={groupBy ?? 'day'} />
          </div>
          <div className="two-columns">
            <div className="stack profile-column">
              <HeadToHead rivals={byRival.groups} />
              {matches}
            </div>
            <Panel title="Measures">
              <MeasureTable columns={columns} />
            </Panel>
          </div>
        </>
      )}
    </>
  );
}
