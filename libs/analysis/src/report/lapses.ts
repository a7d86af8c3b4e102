import type { MatchEvent, State } from '@nertz/domain';
import type { Leak, PlayerReport } from '@nertz/protocol';
import { type CostEstimator, missEstimator, waitEstimator } from './cost-estimator.js';
import { hesitationOf, hesitationsOf, longest } from './hesitations.js';
import { costliest, keyMomentsOf } from './key-moments.js';
import { summedLeaks } from './leaks.js';
import { type Miss, missesIn } from './misses.js';
import { contextOf } from './rollouts.js';
import { tenths } from './sample.js';
import { type Wait, waitsIn } from './waits.js';
import { explain } from './wording.js';

/** Bounds the work on a hand of any length. */
const MOST_MISSES = 120;
const MOST_WAITS = 40;
/** Pairs of rollouts that all of a player's lapses share evenly, and the bounds on each one's share. */
const SHARED_PAIRS = 900;
const FEWEST_PAIRS = 8;
const MOST_PAIRS = 150;

/** What a report says of the points that a player let slip. */
export type Lapses = Pick<PlayerReport, 'keyMoments' | 'hesitations' | 'leaks'>;

function missExample({ lapse, gains }: CostEstimator<Miss>): Leak['example'] {
  const { before, made, better } = lapse;
  const cost = { cost: tenths(gains.mean), margin: tenths(gains.margin) };
  return { hand: before.view.hand, seq: made.seq, better, sentence: explain(lapse).sentence, ...cost };
}

function waitExample(estimator: CostEstimator<Wait>): Leak['example'] {
  const { ms: _, ...example } = hesitationOf(estimator);
  return example;
}

function priced(misses: readonly CostEstimator<Miss>[], waits: readonly CostEstimator<Wait>[]): Lapses {
  const all = [...misses, ...waits];
  const pairs = Math.min(MOST_PAIRS, Math.max(FEWEST_PAIRS, Math.round(SHARED_PAIRS / all.length)));
  for (const estimator of all) estimator.run(pairs);
  // Leaks count this round alone, because later ones go only to the misses that looked costly in it.
  const firstRound = misses.map((estimator) => ({
    estimator,
    cost: estimator.gains.mean,
    margin: estimator.gains.margin,
  }));
  const keyMoments = keyMomentsOf(misses);
  const hesitations = hesitationsOf(waits);
  const leaks = summedLeaks([
    ...firstRound.map(({ estimator, ...cost }) => ({
      kind: explain(estimator.lapse).leak,
      ...cost,
      count: 1,
      example: missExample(estimator),
    })),
    ...waits.map((estimator) => ({
      kind: 'hesitation' as const,
      cost: estimator.gains.mean,
      margin: estimator.gains.margin,
      count: 1,
      example: waitExample(estimator),
    })),
  ]);
  return { keyMoments, hesitations, leaks };
}

/** Finds and prices each player's misses and long waits in one hand. `events` follow its deal. */
export function lapsesIn(
  dealt: State,
  deal: MatchEvent,
  events: readonly MatchEvent[],
): (playerId: string) => Lapses {
  const misses = missesIn(dealt, deal, events).sort((one, other) => other.actions - one.actions);
  const waits = waitsIn(dealt, deal, events).sort((one, other) => other.ms - one.ms);
  const context = contextOf(dealt, events);
  return (playerId) => {
    const ownMisses = misses.filter(({ made }) => made.playerId === playerId).slice(0, MOST_MISSES);
    const ownWaits = waits.filter((wait) => wait.playerId === playerId).slice(0, MOST_WAITS);
    return priced(
      ownMisses.map((miss) => missEstimator(miss, events, context)),
      ownWaits.map((wait) => waitEstimator(wait, context)),
    );
  };
}

/** One player's lapses over several hands of a match. */
export const lapsesOver = (hands: readonly Lapses[]): Lapses => ({
  keyMoments: costliest(hands.flatMap(({ keyMoments }) => keyMoments)),
  hesitations: longest(hands.flatMap(({ hesitations }) => hesitations)),
  leaks: summedLeaks(hands.flatMap(({ leaks }) => leaks)),
});
