import { itemAt, type MatchEvent, type State } from '@nertz/domain';
import type { KeyMoment } from '@nertz/protocol';
import { choiceOf, isAction } from './actions.js';
import { type Miss, missesIn } from './misses.js';
import { Sample, tenths } from './sample.js';
import { sightingsIn, CostEstimator } from './cost-estimator.js';
import { explain } from './wording.js';

const MOMENTS_SHOWN = 3;
const LEAST_COST = 0.5;
/** Pairs of rollouts for each player, in each round that narrows down their misses, and for each finalist. */
const ROUND_PAIRS = 240;
const FINAL_PAIRS = 400;
const FEWEST_PAIRS = 8;
const MOST_PAIRS = 60;
/** Bounds the work on a hand of any length. */
const MOST_MISSES = 120;
const FASTEST_TO_SLOWEST = 4;

/** Each seat's time per action in this hand, as a whole number. */
function pacesIn(dealt: State, events: readonly MatchEvent[]): number[] {
  const counts = dealt.piles.map(() => 1);
  for (const { seat } of events.filter(isAction)) counts[seat] = itemAt(counts, seat) + 1;
  const most = Math.max(...counts);
  return counts.map((count) => Math.round(16 * Math.min(FASTEST_TO_SLOWEST, most / count)));
}

/** Halves the field round by round, so that the rollouts go to the misses that look costly. */
function finalists(all: readonly CostEstimator[]): readonly CostEstimator[] {
  let field = all;
  while (field.length > MOMENTS_SHOWN) {
    const pairs = Math.min(MOST_PAIRS, Math.max(FEWEST_PAIRS, Math.round(ROUND_PAIRS / field.length)));
    for (const estimator of field) estimator.run(pairs);
    const ranked = field.toSorted((one, other) => other.gains.mean - one.gains.mean);
    field = ranked.slice(0, Math.max(MOMENTS_SHOWN, Math.ceil(field.length / 2)));
  }
  return field;
}

function momentOf(estimator: CostEstimator): KeyMoment[] {
  // The rollouts that picked a miss flatter it, so its cost comes from new ones.
  estimator.gains = new Sample();
  estimator.run(FINAL_PAIRS);
  const { mean, margin, size } = estimator.gains;
  if (mean - margin < LEAST_COST) return [];
  const { made, better, before } = estimator.miss;
  const { seq, seat, playerId } = made;
  const choices = { made: choiceOf(made), better, ...explain(estimator.miss) };
  const cost = { cost: tenths(mean), margin: tenths(margin), rollouts: size };
  return [{ hand: before.view.hand, seq, seat, playerId, ...choices, ...cost }];
}

/** The costliest first, and of several misses in one move, only the costliest. */
export const costliest = (moments: readonly KeyMoment[]): KeyMoment[] =>
  moments
    .toSorted((one, other) => other.cost - one.cost || one.seq - other.seq)
    .filter(({ seq }, index, all) => all.findIndex((moment) => moment.seq === seq) === index)
    .slice(0, MOMENTS_SHOWN);

/** Each player's costliest misses in one hand. `events` follow its deal. */
export function keyMomentsIn(
  dealt: State,
  deal: MatchEvent,
  events: readonly MatchEvent[],
): (playerId: string) => KeyMoment[] {
  const misses = missesIn(dealt, deal, events);
  const sightings = sightingsIn(dealt, events);
  const paces = pacesIn(dealt, events);
  const longestFirst = (one: Miss, other: Miss): number => other.actions - one.actions;
  return (playerId) => {
    const own = misses.filter(({ made }) => made.playerId === playerId).sort(longestFirst);
    const estimators = own
      .slice(0, MOST_MISSES)
      .map((miss) => new CostEstimator(miss, events, sightings, paces));
    return costliest(finalists(estimators).flatMap(momentOf));
  };
}
