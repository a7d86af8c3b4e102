import { itemAt } from '@nertz/domain';
import { type Reaction, REACTION_EDGES_MS } from '@nertz/protocol';

const NONE: Reaction = { reactionMedianMs: null, reactionP90Ms: null };

const percentiles = (at: (share: number) => number): Reaction => ({
  reactionMedianMs: Math.round(at(0.5)),
  reactionP90Ms: Math.round(at(0.9)),
});

/** Exact percentiles, interpolated between the two nearest times. */
export function reactionOf(timesMs: readonly number[]): Reaction {
  if (timesMs.length === 0) return NONE;
  const sorted = timesMs.toSorted((a, b) => a - b);
  return percentiles((share) => {
    const position = share * (sorted.length - 1);
    const below = itemAt(sorted, Math.floor(position));
    return below + (itemAt(sorted, Math.ceil(position)) - below) * (position % 1);
  });
}

export function histogramOf(timesMs: readonly number[]): number[] {
  const buckets = timesMs.map((ms) => {
    const bucket = REACTION_EDGES_MS.findIndex((edge) => ms < edge);
    return bucket === -1 ? REACTION_EDGES_MS.length - 1 : bucket;
  });
  return REACTION_EDGES_MS.map((_edge, index) => buckets.filter((bucket) => bucket === index).length);
}

/** Percentiles of a histogram, taking the times to be spread evenly within each bucket. */
export function reactionFrom(histogram: readonly number[]): Reaction {
  const size = histogram.reduce((sum, count) => sum + count, 0);
  if (size === 0) return NONE;
  return percentiles((share) => {
    let bucket = 0;
    let wanted = share * size;
    while (wanted > itemAt(histogram, bucket)) wanted -= itemAt(histogram, bucket++);
    const start = REACTION_EDGES_MS[bucket - 1] ?? 0;
    return start + ((itemAt(REACTION_EDGES_MS, bucket) - start) * wanted) / itemAt(histogram, bucket);
  });
}
