import { expect, it } from '@jest/globals';
import type { Leak } from '@nertz/protocol';
import { leaksOver } from './leaks-over.js';

const leak = (kind: Leak['kind'], cost: number, margin = 1): Leak => ({
  kind,
  cost,
  margin,
  count: 2,
  example: { hand: 1, seq: 9, better: { type: 'call' }, sentence: 'A miss.', cost, margin },
});
const handsOf = (...hands: Leak[][]) =>
  hands.map((leaks, index) => ({ matchId: `m${index}`, hand: 1, leaks }));

it('gives points a hand over all hands, the costliest habit first, with its surest example', () => {
  const hands = handsOf(
    [leak('space', 2, 0), leak('call', 7, 4)],
    [leak('call', 6, 0)],
    [leak('call', -1, 0), leak('space', 2, 0)],
    [],
  );
  expect(leaksOver(hands)).toMatchObject([
    { kind: 'call', cost: 3, margin: 1, count: 6, example: { matchId: 'm1', hand: 1, seq: 9, cost: 6 } },
    { kind: 'space', cost: 1, count: 4, advice: expect.stringContaining('empty work piles') },
  ]);
});

it('leaves out what is within noise, too small to work on, or the doing of one hand', () => {
  const hand = [leak('space', 2, 5), leak('call', 0.2, 0)];
  expect(leaksOver(handsOf(hand, hand, [...hand, leak('foundation', 19)]))).toEqual([]);
  expect(leaksOver([])).toEqual([]);
});
