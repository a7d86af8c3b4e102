import type { KeyMoment } from '@nertz/protocol';
import { choiceOf } from './actions.js';
import type { CostEstimator } from './cost-estimator.js';
import type { Miss } from './misses.js';
import { Sample, tenths } from './sample.js';
import { explain } from './wording.js';

const MOMENTS_SHOWN = 3;
const LEAST_COST = 0.5;
/** Pairs of rollouts for each player in each round that narrows down their misses, and for each finalist. */
const ROUND_PAIRS = 160;
const FINAL_PAIRS = 400;

type Estimator = CostEstimator<Miss>;
type Identity = Pick<KeyMoment, 'hand' | 'seq' | 'better'>;

const cardIn = ({ better }: Identity): string => ('card' in better ? better.card : better.type);

/** Of several misses in one move, or of one card in one hand, keeps the first. */
function distinct<Item>(items: readonly Item[], identityOf: (item: Item) => Identity): Item[] {
  const kept = new Map<Item, Identity>();
  for (const item of items) {
    const one = identityOf(item);
    const repeats = (other: Identity): boolean =>
      other.seq === one.seq || (other.hand === one.hand && cardIn(other) === cardIn(one));
    if (![...kept.values()].some(repeats)) kept.set(item, one);
  }
  return [...kept.keys()];
}

const identityOf = ({ lapse: { before, made, better } }: Estimator): Identity => ({
  hand: before.view.hand,
  seq: made.seq,
  better,
});

const ranked = (field: readonly Estimator[]): Estimator[] =>
  field.toSorted((one, other) => other.gains.mean - one.gains.mean);

/** Halves the field round by round, so that the rollouts go to the misses that look costly. */
function finalists(all: readonly Estimator[]): Estimator[] {
  const hopefuls = ranked(all.filter(({ gains }) => gains.mean + gains.margin > LEAST_COST));
  for (let size = hopefuls.length >> 1; size > MOMENTS_SHOWN; size >>= 1) {
    const field = hopefuls.slice(0, size);
    for (const estimator of field) estimator.run(Math.ceil(ROUND_PAIRS / size));
    hopefuls.splice(0, size, ...ranked(field));
  }
  return distinct(hopefuls, identityOf).slice(0, MOMENTS_SHOWN);
}

function momentOf(estimator: Estimator): KeyMoment[] {
  // The rollouts that picked a miss flatter it, so its cost comes from new ones.
  estimator.gains = new Sample();
  estimator.run(FINAL_PAIRS);
  const { mean, margin, size } = estimator.gains;
  if (mean - margin < LEAST_COST) return [];
  const { made } = estimator.lapse;
  const { seat, playerId } = made;
  const choices = { made: choiceOf(made), ...explain(estimator.lapse) };
  const cost = { cost: tenths(mean), margin: tenths(margin), rollouts: size };
  return [{ ...identityOf(estimator), seat, playerId, ...choices, ...cost }];
}

/** The costliest first, and each miss once. */
export const costliest = (moments: readonly KeyMoment[]): KeyMoment[] =>
  distinct(
    moments.toSorted((one, other) => other.cost - one.cost || one.seq - other.seq),
    (moment) => moment,
  ).slice(0, MOMENTS_SHOWN);

/** One player's costliest misses in one hand, out of some that have each had a first round of rollouts. */
export const keyMomentsOf = (estimators: readonly Estimator[]): KeyMoment[] =>
  costliest(finalists(estimators).flatMap(momentOf));
