import './score-sheet.css';
import { isOver, type View } from '@nertz/domain';
import type { ReactNode } from 'react';
import { Swatch } from '../cards/card-face.js';
import { Icon } from '../shell/icon.js';
import { points, seatName } from './seat-words.js';

/** The standings, leader first, with the arithmetic of the hand on the table if it was scored. */
export function ScoreSheet({ view, seat }: { readonly view: View; readonly seat: number | null }): ReactNode {
  const { result, rules } = view;
  const rows = [...view.seats.entries()].sort(([, one], [, other]) => other.total - one.total);
  return (
    <table className="score-sheet">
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
        {rows.map(([index, seating]) => {
          const score = result?.scores[index];
          const ready =
            !isOver(view) && seating.players.some((player) => player.kind === 'human' && player.ready);
          return (
            <tr key={index} className={index === seat ? 'own' : undefined}>
              <th scope="row">
                <div>
                  <Swatch seat={index} />
                  <span className="sheet-name">{seatName(seating)}</span>
                  {view.winners.includes(index) && <Icon name="crown" />}
                  {ready && <Icon name="check" />}
                </div>
                <div className={`progress seat-${index}`}>
                  <span style={{ width: `${Math.max(0, (100 * seating.total) / rules.targetScore)}%` }} />
                </div>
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
