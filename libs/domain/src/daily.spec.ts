import { expect, it } from '@jest/globals';
import { attemptStatus, leadInThirds } from './daily.js';

it('ties equal leads that come from other totals', () => {
  const [one, other] = [0 - 1 / 3, 10 - 31 / 3];
  expect(one).not.toBe(other);
  expect(leadInThirds(one)).toBe(leadInThirds(other));
});

it('ranks an attempt that ends in the last moment of its day, and none after', () => {
  const endedAt = Date.parse('2027-03-10T23:59:59.999Z');
  const attempt = { status: 'finished', handsPlayed: 3, endedAt, results: [{ tooFast: false }] };
  expect(attemptStatus(attempt, '2027-03-10')).toBe('ranked');
  expect(attemptStatus({ ...attempt, endedAt: endedAt + 1 }, '2027-03-10')).toBe('late');
});
