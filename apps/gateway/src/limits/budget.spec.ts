import { expect, it } from '@jest/globals';
import { Budget } from './budget.js';

it('says how long to wait once it is spent, and is whole again after that', () => {
  let now = 0;
  const budget = new Budget(2, 1000, () => now);
  now = 300;
  expect([1, 1, 1, 1].map((amount) => budget.spend(amount))).toEqual([0, 0, 700, 700]);
  now = 1000;
  expect([1, 1, 1].map((amount) => budget.spend(amount))).toEqual([0, 0, 1000]);
});
