import { describe, it } from '@jest/globals';
import { given, seat } from '../../../test/domain/scene.js';

describe('the score of a hand', () => {
  const seats = [
    { nertz: '-', played: 20, total: 7 },
    { nertz: '2C 3C 4C', played: 14 },
    { nertz: '2C 3C 4C', played: 1, total: 2 },
  ];

  it('is one for each card played, less two for each left, and may be negative', () => {
    const scores = [
      { played: 20, left: 0, bonus: 0, points: 20, total: 27 },
      { played: 14, left: 3, bonus: 0, points: 8, total: 8 },
      { played: 1, left: 3, bonus: 0, points: -5, total: -3 },
    ];
    given({ seats })
      .when(seat(0).calls())
      .expect('NertzCalled', { type: 'HandEnded', scores })
      .expectView({
        status: 'between',
        result: { scores },
        seats: [{ total: 27 }, { total: 8 }, { total: -3 }],
      });
  });

  it.each([
    [{ penaltyPerCard: 1 }, [20, 11, -2]],
    [{ penaltyPerCard: 0 }, [20, 14, 1]],
    [{ callBonus: 10 }, [30, 8, -5]],
  ])('follows %j', (rules, expected) => {
    given({ rules, seats })
      .when(seat(0).calls())
      .expect('NertzCalled', { type: 'HandEnded', scores: expected.map((points) => ({ points })) });
  });

  it('counts the seat of a player who has left as it lies', () => {
    given({ seats }).when(seat(1).leaves(), seat(0).calls()).expectSeat(1, { total: 8 });
  });
});

describe('the end of a match', () => {
  const callWith = (totals: number[], rules = {}) =>
    given({ rules, seats: totals.map((total) => ({ nertz: '-', total })) }).when(seat(0).calls());

  it('comes when one seat leads alone at the target, caller or not', () => {
    callWith([99, 100])
      .expect('NertzCalled', 'HandEnded', {
        type: 'MatchEnded',
        reason: 'target',
        winners: [1],
        totals: [99, 100],
        seed: 'a seed for tests',
      })
      .expectView({ status: 'finished', winners: [1] })
      .expectRefused(seat(0).readies(), 'not_playing')
      .when(seat(0).leaves(), seat(1).renames('Late'))
      .expect();
  });

  it('goes to the higher of two seats past the target', () => {
    callWith([26, 30], { targetScore: 25 }).expectView({ endReason: 'target', winners: [1] });
  });

  it.each([
    ['short of the target', [99, 0]],
    ['with a shared lead', [104, 104, 101]],
  ])('does not come %s', (_, totals) => {
    callWith(totals).expect('NertzCalled', 'HandEnded');
  });

  it.each([
    [[-4, -2], [1]],
    [
      [104, 3, 104],
      [0, 2],
    ],
  ])('comes after maxHands regardless: %j is won by %j', (totals, winners) => {
    callWith(totals, { maxHands: 1 }).expectView({ status: 'finished', endReason: 'maxHands', winners });
  });
});
