import { describe, expect, it } from '@jest/globals';
import { given, givenMatch, seat, seatPlan } from '../../../test/domain/scene.js';
import { PRESETS, resolveRules } from './rules.js';

const layout = (nertz: number, work: number, stock: number) => ({
  nertz: { count: nertz },
  work: Array.from({ length: work }, () => [expect.any(String)]),
  stock: { count: stock },
  waste: { count: 0, top: null },
});

describe('presets', () => {
  it('has the standard game as the default', () => {
    expect(resolveRules()).toEqual({
      targetScore: 100,
      nertzPileSize: 13,
      workPiles: 4,
      turnCount: 3,
      penaltyPerCard: 2,
      callBonus: 0,
      slideUnder: false,
      jokers: false,
      autoCall: false,
      sameDeal: false,
      maxHands: 50,
      countdownMs: 3000,
      idleResetMs: 120_000,
      nextHandMs: null,
      standIn: 'medium',
      maxLagMs: 250,
    });
  });

  it('differs from it only as listed', () => {
    expect(PRESETS.pounce1934).toEqual({ ...PRESETS.standard, callBonus: 10 });
    expect(PRESETS.quick).toEqual({ ...PRESETS.standard, nertzPileSize: 11, turnCount: 1, targetScore: 25 });
  });

  it('is overridden by null and by zero, but not by undefined', () => {
    expect(resolveRules('pounce1934', { idleResetMs: null, callBonus: 0, jokers: undefined })).toEqual({
      ...PRESETS.standard,
      idleResetMs: null,
    });
  });
});

describe('house rules of the layout', () => {
  it.each([
    [{}, layout(13, 4, 35)],
    [{ nertzPileSize: 11 }, layout(11, 4, 37)],
    [{ workPiles: 6 }, layout(13, 6, 33)],
    [{ jokers: true }, layout(13, 4, 37)],
  ])('deals for %j', (rules, dealt) => {
    givenMatch('p0 p1', { rules }).expectView({ seats: [dealt, dealt] });
  });

  it('deals a seat its own handicap', () => {
    givenMatch('', { seats: [seatPlan('p0', 20), seatPlan('p1')] }).expectView({
      seats: [layout(20, 4, 28), layout(13, 4, 35)],
    });
  });

  it.each([
    [true, 1],
    [false, 3],
  ])('with sameDeal %s, deals three seats %d different layouts', (sameDeal, layouts) => {
    const { piles } = givenMatch('p0 p1 p2', { rules: { sameDeal } }).state;
    expect(new Set(piles.map((pile) => JSON.stringify(pile))).size).toBe(layouts);
  });

  it.each([
    [1, '2C'],
    [2, '2C 3C'],
  ])('turns %d at a time', (turnCount, waste) => {
    given({ rules: { turnCount }, seats: [{ stock: '5C 4C 3C 2C' }] })
      .when(seat(0).turns())
      .expectSeat(0, { waste });
  });
});
