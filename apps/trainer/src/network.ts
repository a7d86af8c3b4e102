import type { Random } from '@nertz/bots';

/** The features that are not 0: each one's row of weights, and its value. */
export type SparseInput = readonly { readonly row: number; readonly value: number }[];

export const UNITS = 40;
/** Row 0 holds the output layer, and each feature has one of the others. */
export const MOST_ROWS = 128;

export function addTo(array: Float64Array, index: number, amount: number): void {
  array[index] = (array[index] ?? 0) + amount;
}

/** A network of one hidden ReLU layer, with its gradient, trained by Adam. */
export class Network {
  readonly weights: Float64Array;
  readonly gradient = new Float64Array(MOST_ROWS * UNITS);
  private readonly mean = new Float64Array(MOST_ROWS * UNITS);
  private readonly square = new Float64Array(MOST_ROWS * UNITS);
  private steps = 0;

  constructor(random: Random) {
    this.weights = this.gradient.map((_, index) => (random() - 0.5) * 0.4 * (index < UNITS ? 0.3 : 1));
  }

  /** Adds an input's share to the hidden sums. */
  feed(sums: Float64Array, input: SparseInput): Float64Array {
    const { weights } = this;
    for (const { row, value } of input) {
      for (let unit = 0; unit < UNITS; unit++) addTo(sums, unit, value * (weights[row * UNITS + unit] ?? 0));
    }
    return sums;
  }

  score(sums: Float64Array): number {
    let score = 0;
    for (let unit = 0; unit < UNITS; unit++)
      score += Math.max(sums[unit] ?? 0, 0) * (this.weights[unit] ?? 0);
    return score;
  }

  /** Adds to the output layer's gradient, given the slope of the score, and turns the hidden sums into their slopes. */
  backFromScore(sums: Float64Array, slope: number): void {
    for (let unit = 0; unit < UNITS; unit++) {
      const sum = sums[unit] ?? 0;
      if (sum > 0) addTo(this.gradient, unit, slope * sum);
      sums[unit] = sum > 0 ? slope * (this.weights[unit] ?? 0) : 0;
    }
  }

  backToInput(slopes: Float64Array, input: SparseInput): void {
    const { gradient } = this;
    for (const { row, value } of input) {
      for (let unit = 0; unit < UNITS; unit++)
        addTo(gradient, row * UNITS + unit, value * (slopes[unit] ?? 0));
    }
  }

  /** One step up the gradient, which it then clears. */
  step(rate: number): void {
    const { weights, gradient, mean, square } = this;
    this.steps++;
    const size = (rate * Math.sqrt(1 - 0.999 ** this.steps)) / (1 - 0.9 ** this.steps);
    for (const [index, slope] of gradient.entries()) {
      addTo(mean, index, 0.1 * (slope - (mean[index] ?? 0)));
      addTo(square, index, 0.001 * (slope ** 2 - (square[index] ?? 0)));
      addTo(weights, index, (size * (mean[index] ?? 0)) / (Math.sqrt(square[index] ?? 0) + 1e-8));
    }
    gradient.fill(0);
  }
}
