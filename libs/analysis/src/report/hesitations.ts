import { itemAt, type MatchEvent, type State } from '@nertz/domain';
import type { Hesitation, Leak } from '@nertz/protocol';
import { isAction, isTurn } from './actions.js';
import { CostEstimator } from './cost-estimator.js';
import { type HandContext, type Pacing, type Plan, Rollouts } from './rollouts.js';
import { type Sample, tenths } from './sample.js';
import type { Wait } from './waits.js';
import { explainWait } from './wording.js';

const HESITATIONS_SHOWN = 3;
const PAIRS = 200;

export const longest = <Item extends Pick<Wait, 'ms' | 'seq'>>(waits: readonly Item[]): Item[] =>
  waits.toSorted((one, other) => other.ms - one.ms || one.seq - other.seq).slice(0, HESITATIONS_SHOWN);

/** The paces of the hand, had the seat taken its usual time in place of some of its waits. */
function pacingWithout(waits: readonly Wait[], events: readonly MatchEvent[], pacing: Pacing): Pacing {
  const { seat, usualMs } = itemAt(waits, 0);
  const actions = events.filter(isAction).filter((action) => action.seat === seat);
  const quickened = (paces: readonly number[], turns: boolean): number[] => {
    const count = Math.max(1, actions.filter((action) => isTurn(action) === turns).length);
    const savedMs = waits
      .filter(({ seq }) => actions.some((action) => action.seq === seq && isTurn(action)) === turns)
      .reduce((sum, { ms }) => sum + ms - usualMs, 0);
    const kept = itemAt(paces, seat);
    return paces.with(seat, Math.max(Math.min(kept, usualMs), kept - savedMs / count));
  };
  const { paces, turnPaces = paces } = pacing;
  return { ...pacing, paces: quickened(paces, false), turnPaces: quickened(turnPaces, true) };
}

/**
 * Prices one player's long waits in one hand. The longest are played out from where they began. The others are
 * priced together, by the pace that they cost over the whole hand, which is far less noisy than their sum.
 * The two sides of a pair differ only in time, so a poor move after a wait is not counted here.
 */
export function priceWaits(
  waits: readonly Wait[],
  dealt: State,
  events: readonly MatchEvent[],
  context: HandContext,
): { hesitations: Hesitation[]; leaks: Leak[] } {
  const gainsFrom = (position: State, seat: number, better: Plan, made: Plan): Sample => {
    const rollouts = new Rollouts(position, seat, context, `${position.view.seq} wait`);
    const estimator = new CostEstimator(rollouts, better, made);
    estimator.run(PAIRS);
    return estimator.gains;
  };
  const leakOf = ({ mean, margin }: Sample, count: number, example: Leak['example']): Leak => ({
    kind: 'hesitation',
    cost: mean,
    margin,
    count,
    example,
  });
  const shown = longest(waits);
  const hesitations: Hesitation[] = [];
  const leaks = shown.map((wait) => {
    const { before, seat, seq, ms, usualMs, opening } = wait;
    const brisk = { line: [], pacing: pacingWithout(waits, events, context.pacing) };
    const gains = gainsFrom(before, seat, brisk, { ...brisk, lateMs: ms - usualMs });
    // Waiting gains nothing, so a mean below 0 is chance.
    const cost = { cost: tenths(Math.max(0, gains.mean)), margin: tenths(gains.margin) };
    const example = {
      hand: before.view.hand,
      seq,
      better: opening.better,
      sentence: explainWait(wait),
      ...cost,
    };
    hesitations.push({ ...example, ms });
    return leakOf(gains, 1, example);
  });
  const others = waits.filter((wait) => !shown.includes(wait));
  if (others[0] !== undefined) {
    const pacing = { ...context.pacing, racing: true };
    const brisker = { line: [], pacing: pacingWithout(others, events, pacing) };
    leaks.push(leakOf(gainsFrom(dealt, others[0].seat, brisker, { line: [], pacing }), others.length, null));
  }
  return { hesitations, leaks };
}
