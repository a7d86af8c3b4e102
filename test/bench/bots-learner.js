// A network of one hidden layer with its gradient, trained by Adam. Inputs are sparse: { rows, values }.

const MOST_ROWS = 128;

export class Learner {
  constructor(units, random) {
    this.units = units;
    this.weights = Float64Array.from({ length: MOST_ROWS * units }, () => (random() - 0.5) * 0.4);
    // Row 0 holds the output layer.
    for (let unit = 0; unit < units; unit++) this.weights[unit] *= 0.3;
    this.gradient = new Float64Array(this.weights.length);
    this.mean = new Float64Array(this.weights.length);
    this.square = new Float64Array(this.weights.length);
    this.steps = 0;
  }

  /** Adds an input's share to the hidden sums. */
  feed(sums, { rows, values }) {
    const { units, weights } = this;
    for (let index = 0; index < rows.length; index++) {
      const offset = rows[index] * units;
      const value = values[index];
      for (let unit = 0; unit < units; unit++) sums[unit] += value * weights[offset + unit];
    }
    return sums;
  }

  score(sums) {
    let score = 0;
    for (let unit = 0; unit < this.units; unit++)
      if (sums[unit] > 0) score += sums[unit] * this.weights[unit];
    return score;
  }

  /** Turns hidden sums into their slopes, given the slope of the score. */
  backFromScore(sums, slope) {
    for (let unit = 0; unit < this.units; unit++) {
      if (sums[unit] > 0) this.gradient[unit] += slope * sums[unit];
      sums[unit] = sums[unit] > 0 ? slope * this.weights[unit] : 0;
    }
  }

  backToInput(slopes, { rows, values }) {
    const { units, gradient } = this;
    for (let index = 0; index < rows.length; index++) {
      const offset = rows[index] * units;
      const value = values[index];
      for (let unit = 0; unit < units; unit++) gradient[offset + unit] += value * slopes[unit];
    }
  }

  /** One step up the gradient. */
  climb(rate) {
    const { weights, gradient, mean, square } = this;
    this.steps++;
    const size = (rate * Math.sqrt(1 - 0.999 ** this.steps)) / (1 - 0.9 ** this.steps);
    for (let index = 0; index < weights.length; index++) {
      mean[index] += 0.1 * (gradient[index] - mean[index]);
      square[index] += 0.001 * (gradient[index] ** 2 - square[index]);
      weights[index] += (size * mean[index]) / (Math.sqrt(square[index]) + 1e-8);
    }
    gradient.fill(0);
  }
}
