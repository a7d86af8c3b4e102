import { expect, it } from '@jest/globals';
import { BOT_LEVELS } from '@nertz/domain';
import type { Side, Skill } from '@nertz/protocol';
import { rate, rating } from 'openskill';
import { LEVEL_RATINGS, rateMatch } from './rate-match.js';

/** Sides in the order that they finished; `a+b` are partners. */
const finishing = (text: string): Side[] =>
  text.split(' ').map((side, index) => ({
    members: side.split('+').map((id) => ({ id, bot: BOT_LEVELS.find((level) => level === id) ?? null })),
    rank: index + 1,
    forfeited: false,
  }));

/** The rating of `a` after each match. */
function career(matches: string[]) {
  const known = new Map<string, Skill>();
  return matches.map((match) => {
    for (const skill of rateMatch(finishing(match), known)) known.set(skill.playerId, skill);
    return Number(known.get('a')?.rating);
  });
}

it('rates people as OpenSkill does', () => {
  const expected = rate([[rating()], [rating()], [rating()]]).flat();
  const rated = rateMatch(finishing('a b c'), new Map());
  expect(rated).toMatchObject(expected.map(({ mu, sigma }) => ({ mu, sigma })));
  expect(rated[0].change).toBe(Math.round(40 * (expected[0].mu - 3 * expected[0].sigma)));
});

it('gives next to nothing for beating easy over and over, and a loss to it still costs', () => {
  const ratings = career([...Array<string>(500).fill('a easy easy easy'), 'easy a']);
  expect(ratings[0]).toBeGreaterThan(1000);
  expect(ratings[499]).toBe(ratings[2]);
  expect(ratings[499]).toBeLessThan(LEVEL_RATINGS[0].rating);
  expect(ratings[500]).toBeLessThan(ratings[499]);
});

it('stops paying for a person whom one has outclassed, and so for free accounts', () => {
  const ratings = career(Array.from({ length: 100 }, (_, match) => `a spare-${match}`));
  expect(ratings[0]).toBeGreaterThan(1000);
  expect(ratings[99]).toBe(ratings[20]);
  expect(ratings[99]).toBeLessThan(LEVEL_RATINGS[1].rating);
});

it('gives more for beating a stronger level, and never rates a house bot', () => {
  const gains = BOT_LEVELS.map((level) => rateMatch(finishing(`a ${level}`), new Map()));
  expect(gains.map((gain) => gain.length)).toEqual([1, 1, 1, 1]);
  const changes = gains.map(([{ change }]) => change);
  expect(changes).toEqual([...new Set(changes)].sort((one, other) => one - other));
});

it('settles near a level that it splits its matches with', () => {
  const ratings = career(Array.from({ length: 400 }, (_, match) => (match % 2 ? 'a hard' : 'hard a')));
  expect(Math.abs(ratings[399] - LEVEL_RATINGS[2].rating)).toBeLessThan(300);
});

it('takes partners for their mean, not for twice the player', () => {
  const [a, b, c] = rateMatch(finishing('a+b c'), new Map());
  expect(a.mu).toBe(b.mu);
  expect(a.mu).toBeGreaterThan(26);
  expect(c.mu).toBeLessThan(23);
});

it('never takes from a player who beat everyone', () => {
  const known = new Map(
    ['a', 'b', 'c'].map((id, index) => [
      id,
      { mu: [36, 36, 25][index], sigma: 0.5, rating: [2380, 2380, 1940][index] },
    ]),
  );
  expect(rateMatch(finishing('a+b c'), known)[0].change).toBeGreaterThanOrEqual(0);
});

it('never pays for a forfeit', () => {
  const [winner, ...losers] = finishing('hard a b');
  const sides = [winner, ...losers.map((side) => ({ ...side, rank: 2, forfeited: true }))];
  const [a, b] = rateMatch(sides, new Map([['b', { mu: 60, sigma: 2, rating: 3160 }]]));
  expect(a.change).toBe(0);
  expect(b.change).toBeLessThan(0);
});
