import type { CoachLeak, Leak, LeakKind } from '@nertz/protocol';
import { summedLeaks } from '../report/leaks.js';
import { Sample, tenths } from '../report/sample.js';

/** In points a hand. Below it, a cost may be no more than the model's taste in moves. */
const LEAST_COST = 0.3;

/** Of the 95% margin between hands. A cost that is 0 on average passes it one time in ten, and one costly hand never. */
const STEADY_SHARE = 0.65;

const ADVICE: Readonly<Record<LeakKind, string>> = {
  nertz_card: 'Look at your Nertz card after every move, and move it before anything else.',
  space: 'Keep empty work piles for your Nertz card, and not for the waste.',
  space_not_made: 'When one work pile can go onto another, move it: the space takes your Nertz card.',
  turned_past: 'Check each waste card against the foundations and your work piles before you turn again.',
  foundation: 'When a card lands on a foundation, look whether one of your work cards follows it.',
  work_piles: 'Look under the top of your work piles: moving a run can free a card that plays.',
  call: 'Call Nertz as soon as your Nertz pile is empty.',
  hesitation: 'When you see a good move, make it at once. Do not stop to look for a better one.',
};

/** One player's leaks in one hand, from the report on it. */
export interface HandLeaks {
  readonly matchId: string;
  readonly hand: number;
  readonly leaks: readonly Leak[];
}

/** A choice that is as often right as wrong can be costly in a few hands, and is no habit to change. */
function isSteady(kind: LeakKind, hands: readonly HandLeaks[]): boolean {
  const costs = new Sample();
  for (const { leaks } of hands) costs.add(leaks.find((leak) => leak.kind === kind)?.cost ?? 0);
  return costs.size === 1 || costs.mean > STEADY_SHARE * costs.margin;
}

/** What a player loses in a hand to each habit, costliest first, without those that are within noise. */
export function leaksOver(hands: readonly HandLeaks[]): CoachLeak[] {
  const located = hands.flatMap(({ matchId, hand, leaks }) =>
    leaks.map(({ example, ...leak }) => ({ ...leak, example: example && { ...example, matchId, hand } })),
  );
  return summedLeaks(located)
    .filter((leak) => leak.cost > leak.margin && leak.cost >= LEAST_COST * hands.length)
    .filter(({ kind }) => isSteady(kind, hands))
    .map(({ kind, cost, margin, count, example }) => ({
      kind,
      cost: tenths(cost / hands.length),
      margin: tenths(margin / hands.length),
      count,
      advice: ADVICE[kind],
      example,
    }));
}
