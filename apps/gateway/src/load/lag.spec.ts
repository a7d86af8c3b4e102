import { expect, it } from '@jest/globals';
import { Lag } from './lag.js';

/** Takes a sample every 100 ms, or as soon as the event loop lets it. */
function sampler() {
  const lag = new Lag();
  let at = 0;
  return (count: number, { loopMs = 0, commitMs = 2 }) => {
    for (let taken = 0; taken < count; taken++) {
      lag.committed(commitMs);
      lag.sample((at += Math.max(100, loopMs)), loopMs);
    }
    return Math.round(lag.ms);
  };
}

it('follows an event loop that stays late, and forgets it within three seconds', () => {
  const after = sampler();
  expect(after(30, {})).toBe(0);
  expect(after(20, { loopMs: 80 })).toBe(80);
  expect(after(20, {})).toBe(0);
});

it('takes no notice of one long stall, but does of several', () => {
  const after = sampler();
  after(30, {});
  expect(after(1, { loopMs: 8000 })).toBe(0);
  expect(after(2, { loopMs: 2000 })).toBe(2000);
});

it('counts commits that have grown slow, and not those that were never quick', () => {
  const after = sampler();
  after(30, {});
  expect(after(30, { commitMs: 105 })).toBe(101);
  expect(sampler()(60, { commitMs: 105 })).toBe(0);
});
