import type { Coach, Parts, Percentiles } from '@nertz/protocol';
import type { ReactNode } from 'react';
import { signed, tenths, whole } from '../charts/format.js';
import { LineChart } from '../charts/line-chart.js';

const PARTS = [
  ['deal', 'Deal'],
  ['speed', 'Speed'],
  ['choices', 'Choices'],
] as const;

const COMPARED: readonly (readonly [keyof Percentiles, string])[] = [
  ['pointsPerHand', 'Points a hand'],
  ['actionsPerMinute', 'Pace'],
  ['nertzCard', 'Moving the Nertz card'],
  ['waste', 'Playing from the waste'],
];

interface PartsProps {
  readonly hands: number;
  readonly parts: Parts;
  readonly margins: Parts;
}

/** A part within its margin of nothing is left uncoloured. */
export function PartsList({ hands, parts, margins }: PartsProps): ReactNode {
  return (
    <>
      <h3>
        Points a hand against rivals <small>Over the last {hands} hands</small>
      </h3>
      <dl className="coach-parts">
        {PARTS.map(([part, name]) => (
          <div key={part}>
            <dt>{name}</dt>
            <dd>
              <b className={Math.abs(parts[part]) <= margins[part] ? '' : parts[part] < 0 ? 'loss' : 'gain'}>
                {signed(parts[part])}
              </b>
              <small>± {tenths(margins[part])}</small>
            </dd>
          </div>
        ))}
      </dl>
    </>
  );
}

function changeWords(change: Coach['change']): string {
  if (change === null) return 'It takes ten hands to tell a change.';
  const { earned, margin } = change;
  const figure = `${signed(earned)} ± ${tenths(margin)} points a hand from the earlier half to the later`;
  return `${Math.abs(earned) <= margin ? 'No clear change' : earned > 0 ? 'Rising' : 'Falling'}: ${figure}.`;
}

export function CoachTrend({ trend, change }: Pick<Coach, 'trend' | 'change'>): ReactNode {
  const name = 'Lead without the deal';
  return (
    <>
      <h3>
        {name} <small>{changeWords(change)}</small>
      </h3>
      <LineChart
        label={name}
        series={[{ name, points: trend.map(({ earned }, index) => ({ x: index + 1, y: earned })) }]}
        writeX={(x) => `Hand ${x}`}
        writeY={(y) => signed(y, whole)}
        small
      />
    </>
  );
}

export function Standing({
  percentiles,
  people,
  tooFew,
}: Pick<Coach, 'percentiles' | 'people' | 'tooFew'>): ReactNode {
  return (
    <>
      <h3>
        Among the people here{' '}
        <small>{percentiles ? `Compared with ${people} others` : tooFew[0]?.message}</small>
      </h3>
      {percentiles && (
        <dl className="coach-standing">
          {COMPARED.map(([measure, name]) => {
            const percentile = percentiles[measure];
            return (
              percentile !== null && (
                <div key={measure}>
                  <dt>{name}</dt>
                  <dd>
                    Ahead of {percentile}%
                    <span className="tug gain">
                      <i style={{ width: `${percentile}%` }} />
                    </span>
                  </dd>
                </div>
              )
            );
          })}
        </dl>
      )}
    </>
  );
}
