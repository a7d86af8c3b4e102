import { itemAt } from '@nertz/domain';
import type { HandReport, Lead, Parts } from '@nertz/protocol';
import type { CSSProperties, ReactNode } from 'react';
import { Swatch } from '../cards/card-face.js';
import { signed } from '../charts/format.js';
import { DataTable, Headings, Panel } from '../charts/panels.js';
import { type NamedSeat, SeatName } from '../table/names.js';

const NAMES = { deal: 'Deal', speed: 'Speed', choices: 'Choices' } as const;
const PARTS = ['deal', 'speed', 'choices'] as const;

/** In tenths that still add up. Choices are the rest of the lead, so they take what rounding leaves over. */
export function rounded({ lead, parts }: Lead): Parts & { readonly lead: number } {
  const inTenths = (value: number): number => Math.sign(value) * Math.round(10 * Math.abs(value));
  const [all, deal, speed] = [inTenths(lead), inTenths(parts.deal), inTenths(parts.speed)];
  return { lead: all / 10, deal: deal / 10, speed: speed / 10, choices: (all - deal - speed) / 10 };
}

const toneOf = (value: number): string => (value < 0 ? 'loss' : 'gain');

/** Where each part's bar begins and ends: at the end of the one before. */
const stepsOf = ({ lead, parts: { deal, speed } }: Lead): number[] => [0, deal, deal + speed, lead];

interface PartsProps {
  readonly seats: readonly Lead[];
  readonly seatings: readonly NamedSeat[];
}

/** Each seat's lead as three arrows, which lead from nothing to where it finished. */
export function LeadParts({ seats, seatings }: PartsProps): ReactNode {
  const ends = seats.flatMap(stepsOf);
  const low = Math.min(...ends);
  const range = Math.max(...ends) - low || 1;
  const between = (from: number, to: number): CSSProperties => ({
    left: `${(100 * (Math.min(from, to) - low)) / range}%`,
    width: `${(100 * Math.abs(to - from)) / range}%`,
  });
  return (
    <Panel
      title="Deal, speed and choices"
      note="A lead is a seat’s points less its rivals’ average. The deal is the lead that equal players make of these cards, speed is what each seat’s real pace adds, and choices are the rest, chance included."
    >
      <ul className="lead-parts">
        {seats.map((split, seat) => {
          const [steps, shown] = [stepsOf(split), rounded(split)];
          return (
            <li key={seat}>
              <span className="named">
                <Swatch seat={seat} />
                <span className="clipped">
                  <SeatName seat={itemAt(seatings, seat)} />
                </span>
              </span>
              <span className="part-bars" aria-hidden="true">
                <i className="origin" style={between(0, 0)} />
                {PARTS.map((part, step) => (
                  <i
                    key={part}
                    className={`part-${part}${shown[part] < 0 ? ' backward' : ''}`}
                    style={between(itemAt(steps, step), itemAt(steps, step + 1))}
                  />
                ))}
              </span>
              <span className="part-sum">
                {PARTS.map((part) => (
                  <span key={part}>
                    <small className={`part-${part}`}>{NAMES[part]}</small> {signed(shown[part])}
                  </span>
                ))}
                <b className={toneOf(shown.lead)}>
                  <small>Lead</small> {signed(shown.lead)}
                </b>
              </span>
            </li>
          );
        })}
      </ul>
    </Panel>
  );
}

interface ByHandProps {
  readonly hands: readonly HandReport[];
  readonly seat: number;
}

export function PartsByHand({ hands, seat }: ByHandProps): ReactNode {
  return (
    <Panel title="Hand by hand" note="This seat’s lead. One hand’s choices are mostly chance.">
      <DataTable label="The parts of the lead in each hand">
        <Headings of={['Hand', ...Object.values(NAMES), 'Lead']} />
        <tbody>
          {hands.map(({ hand, seats }) => {
            const shown = rounded(itemAt(seats, seat));
            return (
              <tr key={hand}>
                <th scope="row">{hand}</th>
                {PARTS.map((part) => (
                  <td key={part}>{signed(shown[part])}</td>
                ))}
                <td className={toneOf(shown.lead)}>
                  <b>{signed(shown.lead)}</b>
                </td>
              </tr>
            );
          })}
        </tbody>
      </DataTable>
    </Panel>
  );
}
