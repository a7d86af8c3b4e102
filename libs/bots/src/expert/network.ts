import type { OptionPicker } from './expert.js';
import type { Features } from './position-features.js';

/** For each feature, and for `output`, one whole number for each hidden unit, in thousandths. */
export type Weights = Readonly<Record<string, string>>;

/** Scores each option with a network of one hidden layer, and picks the best. */
export function networkPicker(weights: Weights): OptionPicker {
  const rows = new Map(
    Object.entries(weights).map(([name, row]) => [
      name,
      Float64Array.from(row.split(' '), (text) => Number(text) / 1000),
    ]),
  );
  const rowOf = (name: string): Float64Array => {
    const row = rows.get(name);
    if (row === undefined) throw new Error(`The network has no weights for ${name}`);
    return row;
  };
  const output = rowOf('output');
  const shared = new Float64Array(output.length);
  const hidden = new Float64Array(output.length);

  function feed(sums: Float64Array, features: Features): void {
    for (const name in features) {
      const value = features[name] ?? 0;
      if (value === 0) continue;
      const row = rowOf(name);
      for (let unit = 0; unit < sums.length; unit++)
        sums[unit] = (sums[unit] ?? 0) + value * (row[unit] ?? 0);
    }
  }

  return (context, options, mayTurn) => {
    feed(shared.fill(0), context);
    const scores = options.map((option, index) => {
      if (index === 0 && !mayTurn) return -Infinity;
      hidden.set(shared);
      for (const features of option) feed(hidden, features);
      return hidden.reduce((score, sum, unit) => score + Math.max(sum, 0) * (output[unit] ?? 0), 0);
    });
    return scores.indexOf(Math.max(...scores));
  };
}
