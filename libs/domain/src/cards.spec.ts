import { describe, expect, it } from '@jest/globals';
import { buildsOn, cardOf, faceBelow, faceOf, FACES, parseCard } from './cards.js';

describe('cards', () => {
  it.each([
    ['TH', 'TH'],
    ['th', 'TH'],
    ['10h', 'TH'],
    ['x2', 'X2'],
    ['x1:10s', 'X1:TS'],
  ])('reads %s as %s', (text, card) => {
    expect(parseCard(text)).toBe(card);
  });

  it.each(['', 'H', '1H', '11H', 'THS', ' TH', 'X3', 'X1:', 'X1:X2', 'X1-5H', '5H:5H', 'constructor'])(
    'does not read "%s"',
    (text) => {
      expect(parseCard(text)).toBeNull();
    },
  );

  it('tells a joker from its declaration', () => {
    expect([cardOf('X1:5H'), faceOf('X1:5H'), faceOf('X1')]).toEqual(['X1', '5H', null]);
  });

  it('builds down in the other colour, without wrapping', () => {
    expect(FACES.filter((face) => buildsOn(face, 'TH'))).toEqual(['9C', '9S']);
    expect(FACES.filter((face) => buildsOn(face, 'AS'))).toEqual([]);
  });

  it('puts nothing below an Ace', () => {
    expect([faceBelow('AD'), faceBelow('2D'), faceBelow('JS')]).toEqual([null, 'AD', 'TS']);
  });
});
