import type { Choice } from '@nertz/bots';
import { isRefusal, itemAt, judgeMove, type Refusal, refuse, type View } from '@nertz/domain';
import type { DrillVerdict, MovePrice, PricedDrill } from '@nertz/protocol';
import { destination, named } from '../report/wording.js';
import { drillView } from './drill-view.js';

/** The same for moves that differ only in which space or which of two like foundations they take. */
export function moveKey(view: View, seat: number, choice: Choice): string | Refusal {
  const { nertz, work } = itemAt(view.seats, seat);
  if (choice.type === 'call')
    return nertz.count === 0
      ? 'call'
      : refuse('nertz_not_empty', `Cards left in the Nertz pile: ${nertz.count}.`);
  const move = judgeMove(view, seat, choice);
  if (isRefusal(move)) return move;
  if (move.type === 'CardPlayed') return `${move.card} ${move.as}`;
  if (move.type !== 'CardMoved') return 'turn';
  return `${move.card} ${move.as} ${itemAt(work, move.pile).length === 0 ? 'space' : move.pile} ${move.under}`;
}

export function priceOf(drill: PricedDrill, choice: Choice): MovePrice | Refusal {
  const view = drillView(drill, '');
  const key = moveKey(view, drill.seat, choice);
  if (typeof key !== 'string') return key;
  const price = drill.prices.find(({ move }) => moveKey(view, drill.seat, move) === key);
  if (price === undefined) throw new Error(`The legal move ${key} has no price`);
  return price;
}

export const isRight = ({ cost, margin }: MovePrice): boolean => cost <= margin;

function inWords(choice: Choice, view: View, seat: number): string {
  if (choice.type === 'turn') return 'to turn the stock';
  if (choice.type === 'call') return 'to call Nertz';
  const card =
    choice.as === undefined ? named(choice.card) : `${named(choice.card)}, as ${named(choice.as)},`;
  return `${card} ${destination(choice, itemAt(view.seats, seat))}`;
}

/** Whether a move is right, and its price; or why it cannot be made. */
export function judgeAnswer(drill: PricedDrill, choice: Choice): Omit<DrillVerdict, 'review'> | Refusal {
  const price = priceOf(drill, choice);
  if (isRefusal(price))
    return { ...price, field: price.field === undefined ? 'move' : `move.${price.field}` };
  const made = priceOf(drill, drill.made);
  if (isRefusal(made)) throw new Error(`The move that was made is not legal: ${made.message}`);
  const best = itemAt(drill.prices, 0);
  const { cost, margin } = price;
  const right = isRight(price);
  const comparison = right ? ' Yours is about as good.' : ` Yours costs ${cost.toFixed(1)} points.`;
  const answer = inWords(best.move, drillView(drill, ''), drill.seat);
  return {
    right,
    cost,
    margin,
    best: best.move,
    sentence: `The best move is ${answer}.${price === best ? '' : comparison}`,
    played: { move: drill.made, cost: made.cost, sentence: drill.sentence },
  };
}
