// Looked up once, because globals are slow inside the test sandbox.
const { imul } = Math;

/** Seeded chance, for tests that need thousands of choices from one generated number. */
export class Dice {
  constructor(private seed: number) {}

  /** A whole number from 0 up to, but not including, `size`. */
  below(size: number): number {
    this.seed = (this.seed + 0x9e3779b9) | 0;
    let bits = imul(this.seed ^ (this.seed >>> 16), 0x85ebca6b);
    bits = imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) % size;
  }

  percent(chance: number): boolean {
    return this.below(100) < chance;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const rest = [...items];
    return items.map(() => rest.splice(this.below(rest.length), 1)[0]);
  }
}
