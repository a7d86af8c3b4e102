import { itemAt } from '@nertz/domain';
import type { Luck } from '@nertz/protocol';
import type { CSSProperties, ReactNode } from 'react';
import { Swatch } from '../cards/card-face.js';
import { signed, tenths, whole } from '../charts/format.js';
import { Panel } from '../charts/panels.js';
import { type NamedSeat, SeatName } from '../table/names.js';

interface LuckProps {
  readonly seats: readonly Luck[];
  readonly seatings: readonly NamedSeat[];
}

/** Each seat's points as two bars: from nothing to what the deal was worth, and from there to the score. */
export function DealAndPlay({ seats, seatings }: LuckProps): ReactNode {
  const ends = seats.flatMap(({ deal, points }) => [0, deal, points]);
  const low = Math.min(...ends);
  const range = Math.max(...ends) - low || 1;
  const between = (from: number, to: number): CSSProperties => ({
    left: `${(100 * (Math.min(from, to) - low)) / range}%`,
    width: `${(100 * Math.abs(to - from)) / range}%`,
  });
  return (
    <Panel
      title="Deal and play"
      note="The deal is what these cards score when equal bots play this table many times. Play is the rest, chance included."
    >
      <ul className="deal-and-play">
        {seats.map(({ deal, play, points, margin }, seat) => (
          <li key={seat}>
            <span className="named">
              <Swatch seat={seat} />
              <span className="clipped">
                <SeatName seat={itemAt(seatings, seat)} />
              </span>
            </span>
            <span className="luck-bars" aria-hidden="true">
              <i className="origin" style={between(0, 0)} />
              <i className="dealt" style={between(0, deal)} />
              <i className={play < 0 ? 'earned loss' : 'earned gain'} style={between(deal, points)} />
            </span>
            <span className="luck-sum">
              <span>
                <small>Deal</small> {tenths(deal)} <small>± {tenths(margin)}</small>
              </span>
              <span className={play < 0 ? 'loss' : 'gain'}>
                <small>Play</small> {signed(play)}
              </span>
              <b>
                <small>Points</small> {whole(points)}
              </b>
            </span>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
