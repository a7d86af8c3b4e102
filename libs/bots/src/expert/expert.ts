import { itemAt, scoreHand, type SeatView, type View } from '@nertz/domain';
import { arranger } from '../levels/arrangements.js';
import type { Policy } from '../strategy.js';
import { linesOf } from './lines.js';
import type { Features } from './position-features.js';
import { FeatureExtractor } from './feature-extractor.js';

/** Picks one of the options, by its index. The first always describes turning the stock, even when that is barred. */
export type OptionPicker = (
  context: Features,
  options: readonly (readonly Features[])[],
  mayTurn: boolean,
) => number;

const MOST_SHIFTS = 4;

/** Falls with each piece of progress. */
const distanceLeft = ({ nertz, stock, waste, played }: SeatView): number =>
  nertz.count + stock.count + waste.count - played;

/** Who would win the match on the target score if the seat called now; null if it would go on. */
function winnerOnCall(view: View, seat: number): number | null {
  const totals = scoreHand(view, seat).map(({ total }) => total);
  const best = Math.max(...totals);
  const leader = totals.indexOf(best);
  return best >= view.rules.targetScore && leader === totals.lastIndexOf(best) ? leader : null;
}

/**
 * Lists every line of progress, a turn and the call, and lets `pick` choose among them. Whatever it picks,
 * each shift brings some progress nearer, and nothing is held back for longer than one pass through the stock.
 */
export function expertPolicy(pick: OptionPicker): Policy {
  const arrange = arranger(MOST_SHIFTS);
  const lull = { own: 0, rivals: 0 };
  const left = { own: 0, rivals: 0 };
  let shiftsLeft: number | null = null;
  return (situation) => {
    const { view, seat, stalled } = situation;
    const layout = itemAt(view.seats, seat);
    const own = distanceLeft(layout);
    const rivals = view.seats.reduce((total, other) => total + distanceLeft(other), -own);
    lull.own = own === left.own ? lull.own + 1 : 0;
    lull.rivals = rivals === left.rivals ? lull.rivals + 1 : 0;
    Object.assign(left, { own, rivals });

    const winner = layout.nertz.count === 0 ? winnerOnCall(view, seat) : null;
    if (winner === seat) return { type: 'call' };
    const underWay = shiftsLeft !== null;
    const lines = linesOf(view, seat, arrange(layout.work), shiftsLeft ?? MOST_SHIFTS);
    shiftsLeft = null;
    // A call that loses the match is a last resort.
    const mayCall = layout.nertz.count === 0 && (winner === null || (stalled && lines.length === 0));
    if (lines.length === 0 && !mayCall) return null;

    const extractor = new FeatureExtractor(situation);
    const options = [extractor.turning(), ...lines.map((line) => extractor.describe(line))];
    if (mayCall) options.push([{ call: 1 }, ...itemAt(options, 0).slice(1)]);
    const picked = pick(extractor.context(lull), options, !stalled && !underWay);
    if (picked === 0) return null;
    const line = lines[picked - 1];
    if (line === undefined) return { type: 'call' };
    if (line.route.steps > 0) shiftsLeft = line.route.steps - 1;
    return line.route.first ?? line.goal;
  };
}
