/** A source of numbers from 0 up to, but not including, 1. */
export type Random = () => number;

/** A small, fast generator (SFC32). It uses integers only, so a seed gives the same numbers on every machine. */
export function seededRandom(seed: string): Random {
  const state = Int32Array.of(0x243f6a88, 0x13198a2e, 0x299f31d0, 1);
  const next: Random = () => {
    const a = state[0] ?? 0;
    const b = state[1] ?? 0;
    const c = state[2] ?? 0;
    const count = state[3] ?? 0;
    const drawn = (a + b + count) | 0;
    state[0] = b ^ (b >>> 9);
    state[1] = c + (c << 3);
    state[2] = ((c << 21) | (c >>> 11)) + drawn;
    state[3] = count + 1;
    return (drawn >>> 0) / 2 ** 32;
  };
  for (let index = 0; index < seed.length + 12; index++) {
    state[0] = (state[0] ?? 0) ^ (seed.codePointAt(index) ?? 0);
    next();
  }
  return next;
}
