import type { Measures } from '@nertz/protocol';
import type { ReactNode } from 'react';
import { Swatch } from '../cards/card-face.js';
import { outOf, percent, seconds, whole } from './format.js';
import { DataTable } from './panels.js';

type Row = readonly [label: string, write: (measures: Measures) => string, note?: string];

const GROUPS: Record<string, readonly Row[]> = {
  Cards: [
    ['Played to the middle', (m) => whole(m.cardsPlayed)],
    ['From the Nertz pile', (m) => whole(m.playedFromNertz)],
    ['From the waste', (m) => whole(m.playedFromWaste)],
    ['From work piles', (m) => whole(m.playedFromWork)],
    ['Left in the Nertz pile', (m) => whole(m.cardsLeft), 'The whole seat’s'],
    ['Nertz calls', (m) => whole(m.calls)],
  ],
  Speed: [
    ['Actions a minute', (m) => whole(m.actionsPerMinute)],
    ['Usual reaction', (m) => seconds(m.reactionMedianMs), 'From a play showing to making it'],
    ['Slow reaction', (m) => seconds(m.reactionP90Ms), 'Nine in ten were quicker'],
    ['Races won', (m) => outOf(m.racesWon, m.racesWon + m.racesLost)],
    ['Turning the stock', (m) => percent(m.turnShare), 'Share of all actions'],
    ['Time idle', (m) => percent(m.idleShare), 'Pauses beyond 3 s'],
  ],
  Habits: [
    ['Nertz card missed', (m) => outOf(m.nertzMissed, m.nertzChances), 'It could move, and never did'],
    ['Nertz card moved late', (m) => outOf(m.nertzDelayed, m.nertzChances), 'After 3 s or three actions'],
    ['Spaces given to the waste', (m) => outOf(m.spacesWasted, m.spacesFilled), 'While a Nertz card waited'],
    ['Aces and 2s left waiting', (m) => outOf(m.lowCardsLate, m.lowCards)],
    ['Playable cards turned past', (m) => whole(m.turnedPast)],
  ],
};

export interface Column {
  readonly name: ReactNode;
  readonly seat?: number;
  readonly marked?: boolean;
  readonly measures: Measures;
}

/** Every measure in plain words, with a column for each player or period. */
export function MeasureTable({ columns }: { readonly columns: readonly Column[] }): ReactNode {
  return (
    <DataTable label="Measures">
      <thead>
        <tr>
          <th scope="col">
            <span className="unseen">Measure</span>
          </th>
          {columns.map(({ name, seat }, index) => (
            <th key={index} scope="col">
              <span className="named">
                {seat !== undefined && <Swatch seat={seat} />}
                <span className="clipped">{name}</span>
              </span>
            </th>
          ))}
        </tr>
      </thead>
      {Object.entries(GROUPS).map(([group, rows]) => (
        <tbody key={group} className="measures">
          <tr className="group">
            <th scope="rowgroup">{group}</th>
          </tr>
          {rows.map(([label, write, note]) => (
            <tr key={label}>
              <th scope="row">
                {label}
                {note !== undefined && <small>{note}</small>}
              </th>
              {columns.map(({ marked, measures }, index) => (
                <td key={index} className={marked ? 'marked' : undefined}>
                  {write(measures)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      ))}
    </DataTable>
  );
}
