import { DAY_MS } from '@nertz/domain';
import type { Group, RatingChange, Totals } from '@nertz/protocol';
import { type ReactNode, useState } from 'react';
import { day, percent, tenths, whole } from '../charts/format.js';
import { LineChart } from '../charts/line-chart.js';
import { Empty, Panel } from '../charts/panels.js';
import { Select } from '../shell/fields.js';

interface Trend {
  readonly read: (totals: Totals) => number | null;
  readonly write: (value: number) => string;
  readonly finest: number;
}

const TRENDS = {
  'Points a hand': {
    read: (totals) => totals.pointsPerHand,
    write: (value) => tenths(value).replace('.0', ''),
    finest: 1,
  },
  'Win rate': { read: (totals) => totals.winRate, write: percent, finest: 0.05 },
  'Usual reaction': {
    read: (totals) => totals.reactionMedianMs,
    write: (ms) => `${tenths(ms / 1000)} s`,
    finest: 100,
  },
  'Actions a minute': { read: (totals) => totals.actionsPerMinute, write: whole, finest: 1 },
  'Nertz card late': {
    read: ({ nertzMissed, nertzDelayed, nertzChances }) =>
      nertzChances === 0 ? null : (nertzMissed + nertzDelayed) / nertzChances,
    write: percent,
    finest: 0.01,
  },
  'Time idle': { read: (totals) => totals.idleShare, write: percent, finest: 0.01 },
} satisfies Record<string, Trend>;
const NAMES = Object.keys(TRENDS) as (keyof typeof TRENDS)[];

/** A group's key is already the reader's own date. It is parsed as UTC, so it is written as UTC. */
const SHORT_DAY = new Intl.DateTimeFormat('en-GB', { day: 'numeric', month: 'short', timeZone: 'UTC' });

export function TrendChart({
  groups,
  period,
}: {
  readonly groups: readonly Group[];
  readonly period: string;
}): ReactNode {
  const [name, setName] = useState<keyof typeof TRENDS>('Points a hand');
  const { read, write, finest }: Trend = TRENDS[name];
  const points = groups.flatMap((group) => {
    const y = read(group);
    return y === null ? [] : { x: Date.parse(group.key) / DAY_MS, y };
  });
  return (
    <Panel
      title="Trend"
      note={`By ${period}`}
      control={
        <Select
          label="Measure"
          value={name}
          options={NAMES.map((option) => [option, option])}
          onChange={setName}
        />
      }
    >
      {points.length === 0 ? (
        <Empty>Nothing has been measured yet.</Empty>
      ) : (
        <LineChart
          label={`${name} by ${period}`}
          series={[{ name, points }]}
          writeX={(x) => SHORT_DAY.format(x * DAY_MS)}
          writeY={write}
          finestY={finest}
        />
      )}
    </Panel>
  );
}

interface RatingProps {
  /** The latest rated matches, newest first. */
  readonly history: readonly RatingChange[];
  readonly matches: number;
}

export function RatingChart({ history, matches }: RatingProps): ReactNode {
  const oldest = history.at(-1);
  if (oldest === undefined) {
    return (
      <Panel title="Rating">
        <Empty>
          A rating comes with the first rated match: usual rules, bots at their own pace, and a target of 25
          or more.
        </Empty>
      </Panel>
    );
  }
  const ratings = [oldest.rating - oldest.change, ...history.map(({ rating }) => rating).reverse()];
  const points = ratings.map((y, index) => ({ x: Math.max(0, matches - history.length) + index, y }));
  return (
    <Panel title="Rating" note={`After each rated match since ${day(oldest.at)}`}>
      <LineChart
        label="Rating"
        series={[{ name: 'Rating', points }]}
        writeX={(x) => (x === 0 ? 'Start' : `Match ${x}`)}
        writeY={whole}
      />
    </Panel>
  );
}
