import { afterEach, beforeEach, expect, it, jest } from '@jest/globals';
import { StallWatch } from './stall-watch.js';

let watch: StallWatch;
let pings: (() => void)[];
let changes: boolean[];

beforeEach(() => {
  jest.useFakeTimers();
  [pings, changes] = [[], []];
  watch = new StallWatch(1800, {
    quiet: () => void pings.push(watch.expect('ping')),
    changed: () => void changes.push(watch.stalled),
  });
});
afterEach(() => void jest.useRealTimers());

it('pings only after a silence, and stalls when the whole time has passed without a word', () => {
  for (let step = 0; step < 5; step++) {
    watch.heard();
    jest.advanceTimersByTime(500);
  }
  expect(pings).toHaveLength(0);
  jest.advanceTimersByTime(1299);
  expect([pings.length, watch.stalled]).toEqual([1, false]);
  jest.advanceTimersByTime(2);
  pings[0]();
  expect(changes).toEqual([true, false]);
});

it('stalls on commands that go unanswered, until the last of them is answered', () => {
  const [first, second] = [watch.expect('command'), watch.expect('command')];
  jest.advanceTimersByTime(1800);
  first();
  expect(changes).toEqual([true]);
  second();
  expect(changes).toEqual([true, false]);
});

it('leaves no timer behind a reset', () => {
  watch.heard();
  watch.expect('command');
  watch.reset();
  expect(jest.getTimerCount()).toBe(0);
});
