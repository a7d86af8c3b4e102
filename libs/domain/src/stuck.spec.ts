import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { resetsToProgress, routeToProgress } from '../../../test/domain/brute-force.js';
import { Dice } from '../../../test/domain/dice.js';
import { given, type LayoutText, withCards } from '../../../test/domain/scene.js';
import { tightPosition } from '../../../test/domain/tight-position.js';
import type { State } from './state.js';
import { isBlocked, isStuck } from './stuck.js';

const DEAD = { nertz: '9C', work: 'KC | KD | KH | KS | JC | JD', stock: '-' };
const verdictOn = (state: State) => (isBlocked(state) ? 'blocked' : isStuck(state) ? 'stuck' : 'alive');

describe('the search for progress', () => {
  it.each<[string, string, LayoutText]>([
    ['blocked', 'no card fits anywhere', { stock: '2C 3C 4C' }],
    ['blocked', 'only a face-down Nertz card would play', { nertz: 'AC 9C' }],
    ['alive', 'turning shows a card for a foundation', { stock: '2C 5H 3C 4C' }],
    ['alive', 'turning shows a card for a work pile', { stock: 'QH 2C 3C 4C' }],
    ['stuck', 'turning skips the card', { stock: '2C 3C 5H 4C' }],
    ['alive', 'only this pass shows the card', { waste: '7C', stock: '2C 5H 3C 4C' }],
    ['alive', 'only the next pass shows the card', { waste: '7C', stock: '2C 3C 5H 4C' }],
    ['alive', 'a pile can be emptied', { work: '7S | 8D | KH | KS' }],
    ['alive', 'a run can move off a playable card', { work: '5H 4S | 5D | KH | KS' }],
    ['blocked', 'a run can only shuttle', { work: '9S 8D | 9C | KH | KS', nertz: '2C' }],
    ['alive', 'a joker is free', { work: 'X1' }],
    ['alive', 'a joker can be freed', { work: 'X1:9S 8D | 9C | KH | KS', nertz: '2C' }],
    ['blocked', 'a joker cannot be freed', { work: 'X1:9S 8D | KD | KH | KS', nertz: '2C' }],
    ['blocked', 'a space has nothing to take', { nertz: '-', work: '9S 8D 7C | - | - | -' }],
    ['alive', 'a space frees a playable card', { nertz: '-', work: '5H 4S 3D | - | KH | KS' }],
  ])('says %s when %s', (verdict, _, layout) => {
    const seats = [{ nertz: '9C', work: 'KC | KD | KH | KS', stock: '-', ...layout }, DEAD];
    expect(verdictOn(given({ foundations: ['4H'], seats }).state)).toBe(verdict);
  });

  it('agrees with a brute-force search over real moves', () => {
    const { state: base } = given();
    const met = new Map<string, number>();
    const note = (kind: string) => met.set(kind, (met.get(kind) ?? 0) + 1);
    const houseRules = fc.record({
      workPiles: fc.constantFrom(4, 5, 6),
      turnCount: fc.constantFrom(1, 2, 3, 3),
      jokers: fc.boolean(),
      slideUnder: fc.boolean(),
    });
    const agrees = fc.property(houseRules, fc.noBias(fc.integer()), (rules, seed) => {
      const dice = new Dice(seed);
      const { tops: foundations, layout } = tightPosition(dice, rules.workPiles, rules.jokers);
      const seat = dice.below(2);
      const rival = { nertz: '-', work: '|'.repeat(rules.workPiles - 1), stock: '-' };
      const state = withCards(
        { ...base, view: { ...base.view, rules: { ...base.view.rules, ...rules } } },
        { foundations, seats: [rival, rival].with(seat, layout as typeof rival) },
      );
      const resets = resetsToProgress(state);
      const verdict = resets === null ? 'blocked' : resets > 0 ? 'stuck' : 'alive';
      expect({ layout, verdict: verdictOn(state), stuck: isStuck(state) }).toEqual({
        layout,
        verdict,
        stuck: resets !== 0,
      });
      // This is why a fourth fruitless reset ends the hand.
      expect(resets ?? 0).toBeLessThanOrEqual(3);
      note(verdict);
      const route = resets === 0 ? routeToProgress(state, seat) : null;
      if (route !== null && route.shifts > 0) note('a shift');
      if (route !== null && route.recycles > 0) note('a recycle');
      if (resets !== 0 && rules.workPiles === 6) note('no way with six piles');
      if (resets !== 0 && layout.work?.includes('X')) note('a buried joker');
    });
    fc.assert(agrees, { seed: 1, numRuns: 1500 });
    expect(met.size).toBe(7);
    expect([...met].filter(([, count]) => count < 50)).toEqual([]);
  });
});
