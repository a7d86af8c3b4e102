import type { KeyMoment } from '@nertz/protocol';
import { cardIn, choiceOf } from './actions.js';
import type { MissEstimator } from './cost-estimator.js';
import { Sample, tenths } from './sample.js';
import { explain } from './wording.js';

const MOMENTS_SHOWN = 3;
/** Below this, the model and real play too often disagree on whether a miss cost anything. */
const LEAST_COST = 1.5;
/** Pairs of rollouts for each player in each round that narrows down their misses. */
const ROUND_PAIRS = 160;
/** Each finalist gets one batch. Those that are too near `LEAST_COST` to call share what is left of the pairs. */
const BATCH_PAIRS = 200;
const FINAL_PAIRS = 1000;

type Identity = Pick<KeyMoment, 'hand' | 'seq' | 'better'>;

const subjectOf = ({ better }: Identity): string => cardIn(better) ?? better.type;

/** Of several misses in one move, or of one card in one hand, keeps the first. */
function distinct<Item>(items: readonly Item[], identityOf: (item: Item) => Identity): Item[] {
  const kept = new Map<Item, Identity>();
  for (const item of items) {
    const one = identityOf(item);
    const repeats = (other: Identity): boolean =>
      other.seq === one.seq || (other.hand === one.hand && subjectOf(other) === subjectOf(one));
    if (![...kept.values()].some(repeats)) kept.set(item, one);
  }
  return [...kept.keys()];
}

const identityOf = ({ miss: { before, made, better } }: MissEstimator): Identity => ({
  hand: before.view.hand,
  seq: made.seq,
  better,
});

const mayBeCostly = ({ gains }: MissEstimator): boolean => gains.mean + gains.margin > LEAST_COST;

const ranked = (field: readonly MissEstimator[]): MissEstimator[] =>
  field.toSorted((one, other) => other.gains.mean - one.gains.mean);

/** Halves the field round by round, so that the rollouts go to the misses that look costly. */
function finalists(all: readonly MissEstimator[]): MissEstimator[] {
  const hopefuls = ranked(all.filter(mayBeCostly));
  for (let size = hopefuls.length >> 1; size > MOMENTS_SHOWN; size >>= 1) {
    const field = hopefuls.slice(0, size);
    for (const estimator of field) estimator.run(Math.ceil(ROUND_PAIRS / size));
    hopefuls.splice(0, size, ...ranked(field));
  }
  return distinct(hopefuls.filter(mayBeCostly), identityOf).slice(0, MOMENTS_SHOWN);
}

/** The rollouts that picked a miss flatter it, so its cost comes from new ones. */
function measureAfresh(field: readonly MissEstimator[]): void {
  for (const estimator of field) estimator.gains = new Sample();
  const queue = [...field];
  for (let pairs = 0; pairs < FINAL_PAIRS; pairs += BATCH_PAIRS) {
    const estimator = queue.shift();
    if (estimator === undefined) return;
    estimator.run(BATCH_PAIRS);
    if (Math.abs(estimator.gains.mean - LEAST_COST) < estimator.gains.margin) queue.push(estimator);
  }
}

function momentOf(estimator: MissEstimator): KeyMoment[] {
  const { mean, margin, size } = estimator.gains;
  if (mean < Math.max(LEAST_COST, margin)) return [];
  const { made } = estimator.miss;
  const { seat, playerId } = made;
  const choices = { made: choiceOf(made), ...explain(estimator.miss) };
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
export function keyMomentsOf(estimators: readonly MissEstimator[]): KeyMoment[] {
  const field = finalists(estimators);
  measureAfresh(field);
  return costliest(field.flatMap(momentOf));
}
