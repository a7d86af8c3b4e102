import './moments.css';
import type { KeyMoment, LeakKind, PlayerReport, Report } from '@nertz/protocol';
import type { ReactNode } from 'react';
import { LooseCard } from '../cards/card-face.js';
import { tenths } from '../charts/format.js';

/** A key moment, or a hesitation, at which no move was made. */
export type Moment = Pick<
  KeyMoment,
  'hand' | 'seq' | 'seat' | 'leak' | 'better' | 'sentence' | 'cost' | 'margin'
> &
  Partial<Pick<KeyMoment, 'made'>>;

const KINDS: Record<LeakKind, string> = {
  nertz_card: 'Nertz card',
  space: 'Space',
  space_not_made: 'Space not made',
  turned_past: 'Turned past',
  foundation: 'Foundation',
  work_piles: 'Work piles',
  call: 'Late call',
  hesitation: 'Hesitation',
};

export const hesitationsOf = ({ hesitations, seat }: PlayerReport): Moment[] =>
  hesitations.map((hesitation) => ({ ...hesitation, seat, leak: 'hesitation' }));

/** Every hand's key moments and hesitations, in the order of play. */
export const momentsIn = ({ hands }: Report): Moment[] =>
  hands
    .flatMap(({ players }) => players.flatMap((player) => [...player.keyMoments, ...hesitationsOf(player)]))
    .sort((one, other) => one.seq - other.seq);

/** The choice shows just before the move that was made. */
export const momentMark = ({ seq, seat }: Moment): { seq: number; seat: number } => ({
  seq: seq - 1,
  seat,
});

export const costOf = ({ cost, margin }: Moment): string => `Cost ${tenths(cost)} ± ${tenths(margin)} points`;

interface ListProps {
  readonly moments: readonly Moment[];
  readonly current?: readonly Moment[];
  readonly onOpen: (moment: Moment) => void;
}

export function MomentList({ moments, current = [], onOpen }: ListProps): ReactNode {
  return (
    <ol className="moments">
      {moments.map((moment) => (
        <li key={`${moment.seq} ${moment.leak}`}>
          <button type="button" aria-current={current.includes(moment)} onClick={() => onOpen(moment)}>
            <span aria-hidden="true">
              {'card' in moment.better ? (
                <LooseCard card={moment.better.card} />
              ) : (
                <span className="loose-card call-card">!</span>
              )}
            </span>
            <span>
              <small>
                Hand {moment.hand} · {KINDS[moment.leak]} <b>{costOf(moment)}</b>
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
