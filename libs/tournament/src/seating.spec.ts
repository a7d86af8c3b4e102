import { expect, it } from '@jest/globals';
import { seededRandom } from '@nertz/bots';
import { seatRound, tableSizes } from './seating.js';

function repeatsOver(players: number, rounds: number, seed = 'seating') {
  const ids = Array.from({ length: players }, (_, index) => `p${index}`);
  const [random, tables] = [seededRandom(seed), []];
  for (let round = 0; round < rounds; round++) tables.push(...seatRound(ids, tables, random));
  const pairs = tables.flatMap((table) =>
    table.flatMap((one) => table.flatMap((other) => (one < other ? `${one} ${other}` : []))),
  );
  return pairs.length - new Set(pairs).size;
}

it.each([
  [2, [2]],
  [3, [3]],
  [5, [5]],
  [6, [3, 3]],
  [7, [4, 3]],
  [9, [4, 5]],
  [14, [4, 4, 3, 3]],
])('seats %i players at tables of %j', (players, sizes) => {
  expect(tableSizes(players)).toEqual(sizes);
});

it.each([
  [16, 4],
  [16, 5],
  [20, 5],
  [23, 4],
  [32, 6],
  [64, 12],
  [256, 12],
])('lets %i players meet nobody twice in %i rounds', (players, rounds) => {
  expect(['one', 'two', 'three'].map((seed) => repeatsOver(players, rounds, seed))).toEqual([0, 0, 0]);
});

it('repeats no more pairs than it must among eight', () => {
  // Each new table has two from each old one, or more from one.
  expect(repeatsOver(8, 2)).toBe(4);
});
