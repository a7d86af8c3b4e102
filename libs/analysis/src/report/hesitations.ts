import type { Hesitation } from '@nertz/protocol';
import type { CostEstimator } from './cost-estimator.js';
import { tenths } from './sample.js';
import type { Wait } from './waits.js';
import { explainWait } from './wording.js';

const HESITATIONS_SHOWN = 3;
const SHOWN_PAIRS = 150;

export const longest = <Item extends Pick<Wait, 'ms' | 'seq'>>(waits: readonly Item[]): Item[] =>
  waits.toSorted((one, other) => other.ms - one.ms || one.seq - other.seq).slice(0, HESITATIONS_SHOWN);

export function hesitationOf({ lapse, gains }: CostEstimator<Wait>): Hesitation {
  const { before, seq, ms, opening } = lapse;
  // Waiting gains nothing, so a mean below 0 is chance.
  const cost = { cost: tenths(Math.max(0, gains.mean)), margin: tenths(gains.margin) };
  return { hand: before.view.hand, seq, ms, better: opening.better, sentence: explainWait(lapse), ...cost };
}

/** One player's longest waits in one hand. They are picked by length, so all of their rollouts can be kept. */
export function hesitationsOf(estimators: readonly CostEstimator<Wait>[]): Hesitation[] {
  const shown = longest(estimators.map(({ lapse }) => lapse));
  const priced = estimators.filter(({ lapse }) => shown.includes(lapse));
  for (const estimator of priced) estimator.run(SHOWN_PAIRS - estimator.gains.size);
  return longest(priced.map(hesitationOf));
}
