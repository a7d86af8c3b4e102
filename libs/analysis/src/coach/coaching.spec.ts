import { expect, it } from '@jest/globals';
import { coachingOf } from './coaching.js';
import { standingAmong } from './percentiles.js';

const leak = (kind: string, cost: number, example = cost) => ({
  kind,
  cost,
  margin: 0.1,
  count: 2,
  example: { hand: 1, seq: 9, better: { type: 'turn' }, sentence: 'It waited.', cost: example, margin: 0.1 },
});

function hands(count: number, of: (index: number) => object) {
  return Array.from({ length: count }, (_, index) => {
    const { deal = 0, speed = 0, choices = 0, ...rest } = of(index);
    const hand = {
      matchId: `match ${index}`,
      shown: true,
      endedAt: index,
      hand: 1,
      seat: index % 2,
      leaks: [],
    };
    return { ...hand, lead: deal + speed + choices, parts: { deal, speed, choices }, ...rest };
  });
}

it('says so with four hands, and gives each part with Student’s margin from five', () => {
  const spread = (index: number) => ({ deal: 10 * index, speed: 1, choices: -2 });
  expect(coachingOf(hands(4, spread))).toMatchObject({
    parts: null,
    tooFew: [{ what: 'hands', have: 4, need: 5 }],
  });
  // The standard error is 7.07, and t is 2.776 at four degrees of freedom.
  expect(coachingOf(hands(5, spread))).toMatchObject({
    tooFew: [],
    lead: 19,
    parts: { deal: 20, speed: 1, choices: -2 },
    margins: { deal: expect.closeTo(19.6, 0), speed: 0, choices: 0 },
    change: null,
    focus: null,
  });
});

it('takes the deal out of the trend', () => {
  const { trend, change } = coachingOf(
    hands(10, (index) => ({ deal: -5 * index, choices: index < 5 ? 1 : 4 })),
  );
  expect(trend.at(-1)).toMatchObject({ lead: -41, earned: 4 });
  expect(change).toEqual({ earned: 3, margin: 0 });
});

it('puts speed first only if it loses more than the worst habit, and more than chance could', () => {
  const focus = (speed: (index: number) => number) =>
    coachingOf(hands(6, (index) => ({ speed: speed(index), leaks: [leak('call', 1), leak('space', 3)] })))
      .focus;
  expect(focus(() => -4)).toMatchObject({ kind: 'speed', cost: 4 });
  expect(focus(() => -2)).toMatchObject({ kind: 'space', cost: 3 });
  expect(focus((index) => (index === 0 ? -30 : 0))).toMatchObject({ kind: 'space' });
});

it('names hesitation, and not speed, if that is where half of the speed goes', () => {
  const focus = (cost: number) =>
    coachingOf(hands(6, () => ({ speed: -10, leaks: [leak('hesitation', cost)] }))).focus;
  expect([focus(6).kind, focus(4).kind]).toEqual(['hesitation', 'speed']);
});

it('counts a match that the reader may not know of, but neither names it nor takes an example from it', () => {
  const coaching = coachingOf(hands(5, (index) => ({ shown: index < 2, leaks: [leak('space', 1 + index)] })));
  expect(coaching.leaks).toMatchObject([{ cost: 3, count: 10, example: { matchId: 'match 1', seat: 1 } }]);
  expect(JSON.stringify(coaching)).not.toMatch(/match [234]/);
});

it('ranks a player among five other people or more, with ties as halves', () => {
  const form = (points: number) => ({
    playerId: `p${points}`,
    hands: 10,
    points,
    actions: 100,
    playMs: 1000,
    nertzChances: 10,
    nertzMissed: points,
    nertzDelayed: 0,
    playedFromWaste: 0,
    turnedPast: 0,
  });
  const people = [1, 2, 3, 4, 5, 6].map(form);
  expect(standingAmong(form(5), people)).toEqual({
    people: 5,
    percentiles: { pointsPerHand: 80, actionsPerMinute: 50, nertzCard: 20, waste: null },
    tooFew: [],
  });
  expect(standingAmong(form(5), people.slice(1))).toMatchObject({
    percentiles: null,
    tooFew: [{ what: 'people', have: 4, need: 5 }],
  });
});
