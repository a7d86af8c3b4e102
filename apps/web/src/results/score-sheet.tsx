import './score-sheet.css';
import { isOver, type View } from '@nertz/domain';
import type { ReactNode } from 'react';
import { Swatch } from '../cards/card-face.js';
import { Icon } from '../shell/icon.js';
import { playsAllHands } from '../shell/rule-words.js';
import { SeatName } from '../table/names.js';
import { points } from '../table/seat-words.js';
import { type Ending, exitAt, outcomeLabel, winningSeats } from './outcome-words.js';

interface ScoreSheetProps {
  readonly view: View;
  readonly seat: number | null;
  /** Given once the match is over. */
  readonly ending?: Ending;
}

/** The standings, leader first and those who left last, with the arithmetic of the hand on the table if it was scored. */
export function ScoreSheet({ view, seat, ending }: ScoreSheetProps): ReactNode {
  const { result, rules } = view;
  const winners = ending ? winningSeats(ending) : [];
  const rows = view.seats
    .map((seating, index) => ({ seating, index, exit: ending && exitAt(ending, index) }))
    .sort((one, other) => Number(!other.exit) - Number(!one.exit) || other.seating.total - one.seating.total);
  return (
    <table className={result && rules.callBonus > 0 ? 'score-sheet with-call' : 'score-sheet'}>
      <thead>
        <tr>
          <th scope="col">Seat</th>
          {result && (
            <>
              <th scope="col">Played</th>
              <th scope="col">Left</th>
              {rules.callBonus > 0 && <th scope="col">Call</th>}
              <th scope="col">Hand</th>
            </>
          )}
          <th scope="col">Total</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ index, seating, exit }) => {
          const score = result?.scores[index];
          const ready =
            !isOver(view) && seating.players.some((player) => player.kind === 'human' && player.ready);
          return (
            <tr key={index} className={index === seat ? 'own' : undefined}>
              <th scope="row">
                <div>
                  <Swatch seat={index} />
                  <span className="sheet-name">
                    <SeatName seat={seating} />
                  </span>
                  {winners.includes(index) && <Icon name="crown" />}
                  {ready && <Icon name="check" />}
                </div>
                {exit && <small>{outcomeLabel(exit)}</small>}
                {!playsAllHands(rules) && (
                  <div className={`progress seat-${index}`}>
                    <span style={{ width: `${Math.max(0, (100 * seating.total) / rules.targetScore)}%` }} />
                  </div>
                )}
              </th>
              {score && (
                <>
                  <td>{score.played}</td>
                  <td>
                    − {score.left}×{rules.penaltyPerCard}
                  </td>
                  {rules.callBonus > 0 && <td>+ {score.bonus}</td>}
                  <td>
                    = <b>{points(score.points)}</b>
                  </td>
                </>
              )}
              <td className="total">{points(seating.total)}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
