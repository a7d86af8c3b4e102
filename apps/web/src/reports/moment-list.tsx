import './moments.css';
import type { KeyMoment, Report } from '@nertz/protocol';
import type { ReactNode } from 'react';
import { LooseCard } from '../cards/card-face.js';
import { tenths } from '../charts/format.js';

const KINDS: Record<KeyMoment['kind'], string> = {
  nertz_card: 'Nertz card',
  space: 'Space',
  turned_past: 'Turned past',
  foundation: 'Foundation',
  work_piles: 'Work piles',
  call: 'Late call',
};

/** Every hand's key moments, in the order of play. */
export const momentsIn = ({ hands }: Report): KeyMoment[] =>
  hands
    .flatMap(({ players }) => players.flatMap(({ keyMoments }) => keyMoments))
    .sort((one, other) => one.seq - other.seq);

/** The choice shows just before the move that was made. */
export const momentMark = ({ seq, seat }: KeyMoment): { seq: number; seat: number } => ({
  seq: seq - 1,
  seat,
});

export const costOf = ({ cost, margin }: KeyMoment): string =>
  `Cost ${tenths(cost)} ± ${tenths(margin)} points`;

interface ListProps {
  readonly moments: readonly KeyMoment[];
  readonly current?: KeyMoment;
  readonly onOpen: (moment: KeyMoment) => void;
}

export function MomentList({ moments, current, onOpen }: ListProps): ReactNode {
  return (
    <ol className="moments">
      {moments.map((moment) => (
        <li key={moment.seq}>
          <button type="button" aria-current={moment === current} onClick={() => onOpen(moment)}>
            <span aria-hidden="true">
              {'card' in moment.better ? (
                <LooseCard card={moment.better.card} />
              ) : (
                <span className="loose-card call-card">!</span>
              )}
            </span>
            <span>
              <small>
                Hand {moment.hand} · {KINDS[moment.kind]} <b>{costOf(moment)}</b>
              </small>
              <span className="moment-sentence">{moment.sentence}</span>
            </span>
            <svg className="icon" viewBox="0 0 24 24" aria-hidden="true">
              <path d="M9 5l7 7-7 7" />
            </svg>
          </button>
        </li>
      ))}
    </ol>
  );
}
