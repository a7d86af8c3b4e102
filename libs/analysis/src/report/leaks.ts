import { type Leak, LEAK_KINDS } from '@nertz/protocol';
import { tenths } from './sample.js';

/** A leak whose examples may say more than a report's do. */
type LeakOf<Example> = Omit<Leak, 'example'> & { readonly example: Example | null };
type Priced = Pick<Leak, 'cost' | 'margin'>;

/** What it surely cost. Ranking by this keeps a lucky draw of few rollouts from passing for the costliest. */
export const leastCostOf = ({ cost, margin }: Priced): number => cost - margin;

/** Adds up the leaks of each kind, and keeps the costliest example. The costliest kind comes first. */
export function summedLeaks<Example extends Priced>(leaks: readonly LeakOf<Example>[]): LeakOf<Example>[] {
  return LEAK_KINDS.flatMap((kind) => {
    const own = leaks.filter((leak) => leak.kind === kind);
    if (own.length === 0) return [];
    const sum = (key: 'cost' | 'count'): number => own.reduce((total, leak) => total + leak[key], 0);
    const margin = tenths(Math.hypot(...own.map((leak) => leak.margin)));
    const [example = null] = own
      .flatMap((leak) => leak.example ?? [])
      .filter((one) => leastCostOf(one) > 0)
      .sort((one, other) => leastCostOf(other) - leastCostOf(one));
    return [{ kind, cost: tenths(sum('cost')), margin, count: sum('count'), example }];
  }).sort((one, other) => other.cost - one.cost);
}
