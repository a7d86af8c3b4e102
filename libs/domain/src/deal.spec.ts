import { createHash, createHmac } from 'node:crypto';
import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { commitmentOf, dealHand, shuffle } from './deal.js';
import { resolveRules } from './rules.js';

/** The method of docs/reference/replays.md, sharing no code with the library. */
function documentedShuffle(seed: string, hand: number, seat: number, jokers: boolean) {
  const deck = 'CDHS'.split('').flatMap((suit) => 'A23456789TJQK'.split('').map((rank) => rank + suit));
  if (jokers) deck.push('X1', 'X2');
  const blocks = [0, 1, 2, 3, 4].map((counter) =>
    createHmac('sha256', seed).update(`${hand}:${seat}:${counter}`).digest(),
  );
  let size = deck.length;
  for (const byte of Buffer.concat(blocks)) {
    if (size === 1 || byte >= size * Math.floor(256 / size)) continue;
    const drawn = byte % size--;
    [deck[drawn], deck[size]] = [deck[size], deck[drawn]];
  }
  return deck;
}

describe('the deal', () => {
  it('matches the published test vector', () => {
    expect(commitmentOf('nertz')).toBe('a321d0efa848fcd294673f3d9899088bf2767ac495e584204cd3fc7c2cfc8468');
    const [{ nertz, work, stock }] = dealHand('nertz', 1, resolveRules(), [{ nertzPileSize: null }]);
    expect([nertz.join(' '), work.join(' '), stock.join(' ')]).toEqual([
      '4C TS 7S 6D 3C AC KD 7D 4D 6C 2H JD AS',
      '2S 8D 7H 9H',
      '5S AH 8H 5C 3S JS 4S 9S KS 8S 2C TD QS 8C QC 9D TC KC 3D 9C 5H KH AD QD QH JC 6S TH 4H 3H 7C 5D JH 6H 2D',
    ]);
  });

  it('follows the documented method for any seed, hand and seat', () => {
    const seeds = fc.string({ unit: 'grapheme', minLength: 1, maxLength: 80 });
    const same = fc.property(seeds, fc.integer({ min: 1, max: 200 }), fc.boolean(), (seed, hand, jokers) => {
      const seats = Array.from({ length: 8 }, () => ({ nertzPileSize: null }));
      const dealt = dealHand(seed, hand, resolveRules('standard', { jokers }), seats);
      expect(dealt.map(({ nertz, work, stock }) => [...nertz, ...work.flat(), ...stock])).toEqual(
        seats.map((_, seat) => documentedShuffle(seed, hand, seat, jokers)),
      );
      expect(commitmentOf(seed)).toBe(createHash('sha256').update(seed).digest('hex'));
    });
    fc.assert(same, { seed: 1, numRuns: 50 });
  });

  it('puts every card in every position equally often', () => {
    const shuffles = 10_400;
    const counts = new Map<string, number[]>();
    for (let hand = 1; hand <= shuffles; hand++) {
      for (const [position, card] of shuffle('bias', hand, 0, false).entries()) {
        const row = counts.get(card) ?? Array.from({ length: 52 }, () => 0);
        row[position]++;
        counts.set(card, row);
      }
    }
    const expected = shuffles / 52;
    const chiSquare = [...counts.values()].flat().reduce((sum, n) => sum + (n - expected) ** 2 / expected, 0);
    // A fair shuffle gives 52 × 51 on average, with a standard deviation of 74.
    expect(Math.abs(chiSquare - 52 * 51)).toBeLessThan(3 * 74);
  });
});
