import type { Coach, LeakKind } from '@nertz/protocol';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { counted } from '../cards/card-names.js';
import { tenths } from '../charts/format.js';
import { replayPath } from '../shell/paths.js';

export const LEAK_NAMES: Readonly<Record<LeakKind | 'speed', string>> = {
  nertz_card: 'Leaving the Nertz card waiting',
  space: 'Spending spaces on the waste',
  space_not_made: 'Not making a space',
  turned_past: 'Turning past playable cards',
  foundation: 'Missing plays from the work piles',
  work_piles: 'Leaving playable cards buried',
  call: 'Calling late',
  hesitation: 'Hesitating',
  speed: 'Speed',
};

export function LeakList({ leaks }: Pick<Coach, 'leaks'>): ReactNode {
  return (
    <div className="stack">
      <h3>Habits that cost points</h3>
      {leaks.length === 0 && <p className="muted">None costs more than chance could explain.</p>}
      <ol className="leaks">
        {leaks.map(({ kind, cost, margin, count, advice, example }) => (
          <li key={kind}>
            <b>{LEAK_NAMES[kind]}</b>
            <small>
              <span className="loss">
                {tenths(cost)} ± {tenths(margin)} points a hand
              </span>{' '}
              · {counted(count, 'time')}
            </small>
            <p>{advice}</p>
            {example && (
              <p className="muted">
                {example.sentence}{' '}
                <Link href={replayPath(example.matchId, { seq: example.seq - 1, seat: example.seat })}>
                  See it
                </Link>
              </p>
            )}
          </li>
        ))}
      </ol>
    </div>
  );
}
