import {
  COUNT_NAMES,
  type Counts,
  type Measures,
  type PlayerFacts,
  type Rates,
  type Sums,
  type Totals,
} from '@nertz/protocol';
import { reactionFrom, reactionOf } from './reactions.js';

const MINUTE_MS = 60_000;

const countsBy = (count: (name: keyof Counts) => number): Counts =>
  Object.fromEntries(COUNT_NAMES.map((name) => [name, count(name)])) as Counts;

export const noCounts = (): Counts => countsBy(() => 0);

const ratio = (part: number, whole: number, decimals: number): number | null =>
  whole === 0 ? null : Number((part / whole).toFixed(decimals));

export const ratesOf = (counts: Counts): Rates => ({
  actionsPerMinute: ratio(counts.actions * MINUTE_MS, counts.playMs, 1),
  turnShare: ratio(counts.turns, counts.actions, 3),
  idleShare: ratio(counts.idleMs, counts.playMs, 3),
  meanNertzWaitMs: ratio(counts.nertzWaitMs, counts.nertzChances, 0),
  meanLowCardWaitMs: ratio(counts.lowCardWaitMs, counts.lowCards, 0),
});

/** One player's measures over one hand or several, with exact reaction times. */
export function measuresOf(hands: readonly Pick<PlayerFacts, 'counts' | 'reactionsMs'>[]): Measures {
  const counts = countsBy((name) => hands.reduce((sum, hand) => sum + hand.counts[name], 0));
  return { ...counts, ...ratesOf(counts), ...reactionOf(hands.flatMap(({ reactionsMs }) => reactionsMs)) };
}

export function totalsFrom(sums: Sums): Totals {
  const { matches, wins, hands, points, reactions } = sums;
  return {
    matches,
    wins,
    winRate: ratio(wins, matches, 3),
    hands,
    pointsPerHand: ratio(points, hands, 2),
    ...countsBy((name) => sums[name]),
    ...ratesOf(sums),
    ...reactionFrom(reactions),
  };
}
