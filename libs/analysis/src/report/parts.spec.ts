import { describe, expect, it } from '@jest/globals';
import { fold } from '@nertz/domain';
import { playHand } from '../../../../test/bench/parts-hands.js';
import { seatReports, summed } from './parts.js';

const HANDS = 60;

function split(log, plays: number) {
  const dealt = log.find(({ type }) => type === 'HandDealt');
  const ended = log.find(({ type }) => type === 'HandEnded');
  return seatReports(fold(log.slice(0, dealt.seq)), log.slice(dealt.seq, ended.seq), ended.scores, plays);
}
const reportsOn = (players, seed: string, plays: number) => split(playHand(seed, players), plays);

describe('among hard bots', () => {
  function meanParts(player) {
    const hands = Array.from(
      { length: HANDS },
      (_, hand) => reportsOn([player, {}, {}], `parts ${hand}`, 10)[0],
    );
    const { speed, choices } = summed(hands).parts;
    return { speed: speed / HANDS, choices: choices / HANDS };
  }

  it('one at half pace loses by speed alone', () => {
    const { speed, choices } = meanParts({ paceMs: 2200 });
    expect(speed).toBeLessThan(-8);
    expect(Math.abs(choices)).toBeLessThan(3);
  });

  it('an easy one at their pace loses by choices alone', () => {
    const { speed, choices } = meanParts({ level: 'easy', paceMs: 1100 });
    expect(choices).toBeLessThan(-7);
    expect(Math.abs(speed)).toBeLessThan(1.5);
  });
});

it.each([2, 4, 7, 8])('adds up exactly at %i seats, in each hand and in sum', (count) => {
  const players = Array.from({ length: count }, (_, seat) => ({ paceMs: 900 + 200 * seat }));
  const hands = ['a', 'b', 'c'].map((seed) => reportsOn(players, seed, 7));
  const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
  for (const seats of [...hands, players.map((_, seat) => summed(hands.map((hand) => hand[seat])))]) {
    const all = sum(seats.map(({ points }) => points));
    for (const { points, lead, parts } of seats) {
      expect(Math.abs(lead - (points - (all - points) / (count - 1)))).toBeLessThan(0.03);
      expect(sum(Object.values(parts))).toBeCloseTo(lead, 9);
    }
    for (const part of ['deal', 'speed', 'choices'])
      expect(sum(seats.map(({ parts }) => parts[part]))).toBeCloseTo(0, 9);
  }
});

describe('people, who turn the stock far faster than they move a card,', () => {
  const person = { paceMs: 500, reachMs: 2000 };
  const handsOf = (players) =>
    Array.from({ length: 20 }, (_, hand) => reportsOn(players, `people ${hand}`, 40)[0]);

  it('get little speed in any hand against their equal', () => {
    const speeds = handsOf([person, person]).map(({ parts }) => parts.speed);
    expect(Math.hypot(...speeds) / Math.sqrt(speeds.length)).toBeLessThan(5);
  });

  it('lose by speed to a bot that turns more slowly but moves cards sooner', () => {
    const { pace, parts } = summed(handsOf([person, { paceMs: 1300 }]));
    expect([pace.turnMs < 700, pace.moveMs > 2200]).toEqual([true, true]);
    expect(parts.speed / 20).toBeLessThan(-3);
  });
});
