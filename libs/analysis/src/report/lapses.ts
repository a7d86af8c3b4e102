import type { MatchEvent, State } from '@nertz/domain';
import type { KeyMoment, Leak, PlayerReport } from '@nertz/protocol';
import { MissEstimator } from './cost-estimator.js';
import { longest, priceWaits } from './hesitations.js';
import { costliest, keyMomentsOf } from './key-moments.js';
import { summedLeaks } from './leaks.js';
import { missesIn } from './misses.js';
import { contextOf } from './rollouts.js';
import { tenths } from './sample.js';
import { waitsIn } from './waits.js';
import { explain } from './wording.js';

/** Bounds the work on a hand of any length. */
const MOST_MISSES = 120;
/** Pairs of rollouts that all of a player's misses share evenly, and the bounds on each one's share. */
const SHARED_PAIRS = 600;
const FEWEST_PAIRS = 8;
const MOST_PAIRS = 150;

/** What a report says of the points that a player let slip. */
export type Lapses = Pick<PlayerReport, 'keyMoments' | 'hesitations' | 'leaks'>;

function exampleOf({ miss, gains }: MissEstimator): Leak['example'] {
  const { before, made, better } = miss;
  const cost = { cost: tenths(gains.mean), margin: tenths(gains.margin) };
  return { hand: before.view.hand, seq: made.seq, better, sentence: explain(miss).sentence, ...cost };
}

function priceMisses(estimators: readonly MissEstimator[]): { keyMoments: KeyMoment[]; leaks: Leak[] } {
  const pairs = Math.min(MOST_PAIRS, Math.max(FEWEST_PAIRS, Math.round(SHARED_PAIRS / estimators.length)));
  // Leaks count this round alone, because later ones go only to the misses that looked costly in it.
  const firstRound = estimators.map((estimator) => {
    estimator.run(pairs);
    return { estimator, cost: estimator.gains.mean, margin: estimator.gains.margin };
  });
  const keyMoments = keyMomentsOf(estimators);
  const leaks = firstRound.map(({ estimator, ...cost }) => ({
    kind: explain(estimator.miss).leak,
    ...cost,
    count: 1,
    example: exampleOf(estimator),
  }));
  return { keyMoments, leaks };
}

/** Finds and prices each player's misses and long waits in one hand. `events` follow its deal. */
export function lapsesIn(
  dealt: State,
  deal: MatchEvent,
  events: readonly MatchEvent[],
): (playerId: string) => Lapses {
  const context = contextOf(dealt, events);
  const misses = missesIn(dealt, deal, events, context.pacing.paces).sort(
    (one, other) => other.actions - one.actions,
  );
  const waits = waitsIn(dealt, deal, events);
  return (playerId) => {
    const ownMisses = misses.filter(({ made }) => made.playerId === playerId).slice(0, MOST_MISSES);
    const ownWaits = waits.filter((wait) => wait.playerId === playerId);
    const missed = priceMisses(ownMisses.map((miss) => new MissEstimator(miss, events, context)));
    const waited = priceWaits(ownWaits, dealt, events, context);
    const leaks = summedLeaks([...missed.leaks, ...waited.leaks]);
    return { keyMoments: missed.keyMoments, hesitations: waited.hesitations, leaks };
  };
}

/** One player's lapses over several hands of a match. */
export const lapsesOver = (hands: readonly Lapses[]): Lapses => ({
  keyMoments: costliest(hands.flatMap(({ keyMoments }) => keyMoments)),
  hesitations: longest(hands.flatMap(({ hesitations }) => hesitations)),
  leaks: summedLeaks(hands.flatMap(({ leaks }) => leaks)),
});
