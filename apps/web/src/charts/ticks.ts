/** About `count` round numbers, evenly spaced, from at or below `low` to at or above `high`. */
export function ticksAround(low: number, high: number, count: number, finest = 1): number[] {
  const rough = Math.max((high - low) / count, finest);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  const last = Math.max(Math.ceil(high / step), first + 1);
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
}

/** Round numbers from `low` to `high`, and none beyond. */
export const ticksWithin = (low: number, high: number, count: number, finest = 1): number[] =>
  ticksAround(low, high, count, finest).filter((tick) => tick >= low && tick <= high);

const CLOCK_STEPS_S = [1, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600];

/** At most `count` steps of a size that a clock makes round, from 0. */
export function clockTicks(ms: number, count: number): number[] {
  const step = 1000 * (CLOCK_STEPS_S.find((size) => size * 1000 * count >= ms) ?? ms / 1000 / count);
  return Array.from({ length: Math.floor(ms / step) + 1 }, (_, index) => index * step);
}
