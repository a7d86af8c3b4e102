import { itemAt } from '@nertz/domain';
import type { HandReport } from '@nertz/protocol';
import type { ReactNode } from 'react';
import { clock, whole } from '../charts/format.js';
import { Legend, LineChart, type Series } from '../charts/line-chart.js';
import { Panel } from '../charts/panels.js';
import { clockTicks } from '../charts/ticks.js';
import { type NamedSeat, SeatName } from '../table/names.js';
import { seatName } from '../table/seat-words.js';

interface Cast {
  readonly seatings: readonly NamedSeat[];
  /** The seat whose line stands out. */
  readonly seat: number;
}

const linesOf = ({ seatings, seat: own }: Cast, pointsOf: (seat: number) => Series['points']): Series[] =>
  seatings.map((seating, seat) => ({
    name: seatName(seating),
    label: <SeatName seat={seating} />,
    seat,
    bold: seat === own,
    points: pointsOf(seat),
  }));

function pileLines({ seats, playMs }: HandReport, cast: Cast): Series[] {
  return linesOf(cast, (seat) => {
    const points = (seats[seat]?.nertzPile ?? []).map(({ ms, count }) => ({ x: ms, y: count }));
    return [...points, { x: playMs, y: points.at(-1)?.y ?? 0 }];
  });
}

function Piles({
  hand,
  small,
  ...cast
}: Cast & { readonly hand: HandReport; readonly small?: boolean }): ReactNode {
  return (
    <LineChart
      label={`Cards in each Nertz pile through hand ${hand.hand}`}
      series={pileLines(hand, cast)}
      writeX={clock}
      writeY={whole}
      ticksX={(count) => clockTicks(hand.playMs, count)}
      stepped
      small={small}
    />
  );
}

export function PileChart({ hand, ...cast }: Cast & { readonly hand: HandReport }): ReactNode {
  return (
    <Panel title="The Nertz piles" note="Cards left, by time of play">
      <Piles hand={hand} {...cast} />
      <Legend series={pileLines(hand, cast)} />
    </Panel>
  );
}

export function ScoreChart({ hands, ...cast }: Cast & { readonly hands: readonly HandReport[] }): ReactNode {
  const series = linesOf(cast, (seat) => [
    { x: 0, y: 0 },
    ...hands.map(({ hand, seats }) => ({ x: hand, y: seats[seat]?.total ?? 0 })),
  ]);
  return (
    <Panel title="The score" note="Totals after each hand">
      <LineChart
        label="Total points"
        series={series}
        writeX={(hand) => (hand === 0 ? 'Start' : `Hand ${hand}`)}
        writeY={whole}
      />
      <Legend series={series} />
    </Panel>
  );
}

interface GalleryProps extends Cast {
  readonly hands: readonly HandReport[];
  readonly onHand: (hand: number) => void;
}

export function PileGallery({ hands, onHand, ...cast }: GalleryProps): ReactNode {
  return (
    <Panel title="The Nertz piles" note="Cards left in each hand, by time of play">
      <ol className="gallery">
        {hands.map((hand) => (
          <li key={hand.hand}>
            <div className="named">
              <button type="button" className="link" onClick={() => onHand(hand.hand)}>
                Hand {hand.hand}
              </button>
              <small className="clipped">
                {hand.caller === null ? (
                  'Blocked'
                ) : (
                  <>
                    <SeatName seat={itemAt(cast.seatings, hand.caller)} /> called
                  </>
                )}
              </small>
            </div>
            <Piles hand={hand} {...cast} small />
          </li>
        ))}
      </ol>
      <Legend series={linesOf(cast, () => [])} />
    </Panel>
  );
}
