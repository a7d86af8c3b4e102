import { expect, it } from '@jest/globals';
import { HABITS } from '../bench/bad-habits.js';
import { CHEAP, momentOn, plant, planOf, realCost } from '../bench/report-blunders.js';
import { trial } from '../bench/report-leaks.js';
import { lapsesOfFirst } from '../bench/report-table.js';

// Small, seeded runs of the report's benchmarks.

const momentFor = (blunder) => momentOn(blunder, lapsesOfFirst(blunder.log).keyMoments);

it.each([5, 8])("finds `expert`'s costly blunder %i", (index) => {
  expect(momentFor(plant(planOf('tuning', index)))).toBeDefined();
});

it('does not report a blunder that is cheap under the real rules', () => {
  const blunder = plant(planOf('tuning', 13));
  expect(realCost(blunder)).toBeLessThan(CHEAP);
  expect(momentFor(blunder)).toBeUndefined();
});

it.each(['space', 'hesitation'])('puts the planted habit %s first', (kind) => {
  const { leaks } = trial({ series: 'tuning', index: 2, habit: HABITS[kind], rate: 0.8, length: 2 });
  expect(leaks[0]).toMatchObject({ kind, example: { sentence: expect.any(String) } });
});
