import { describe, expect, it } from '@jest/globals';
import { clock, given, seat } from '../../../test/domain/scene.js';

describe('playing to a foundation', () => {
  it('takes the top of the Nertz pile, and shows the next card', () => {
    given({ foundations: ['4H'], seats: [{ nertz: '2C 9C 5H' }] })
      .when(seat(0).plays('5H'))
      .expect({ type: 'CardPlayed', seat: 0, playerId: 'p0', from: 'nertz', revealed: '9C', foundation: 0 })
      .expectSeat(0, { nertz: '2C 9C', played: 1 });
  });

  it('takes the top of the waste, and shows the card beneath', () => {
    given({ foundations: ['4H'], seats: [{ waste: '7D 5H' }] })
      .when(seat(0).plays('5H'))
      .expect({ type: 'CardPlayed', from: 'waste', revealed: '7D' })
      .expectSeat(0, { waste: '7D' });
  });

  it('takes the last card of a work pile, and refills nothing', () => {
    given({ foundations: ['4H'], seats: [{ nertz: '9C', work: 'KC | 5H | KD | KH' }] })
      .when(seat(0).plays('5H'))
      .expect({ type: 'CardPlayed', from: 'work', fromPile: 1 })
      .expectSeat(0, { nertz: '9C', work: 'KC | - | KD | KH' });
  });

  it('starts a new foundation with an Ace, at the next index, whichever is preferred', () => {
    given({ foundations: ['AH', '3C'], seats: [{}, { waste: 'AH' }] })
      .when(seat(1).plays('AH', { foundation: 0 }))
      .expect({ type: 'CardPlayed', foundation: 2 })
      .expectView({ foundations: [{}, {}, { closed: false, cards: [{ card: 'AH', seat: 1 }] }] });
  });

  it("builds on a rival's foundation", () => {
    given({ seats: [{ waste: 'AH' }, { waste: '2H' }] })
      .when(seat(0).plays('AH'), seat(1).plays('2H'))
      .expectView({ foundations: [{ cards: [{ seat: 0 }, { card: '2H', seat: 1 }] }] });
  });

  it.each(['4D', '4S', '3H', '5H', '6H'])('refuses 5H on %s', (top) => {
    given({ foundations: [top], seats: [{ waste: '5H' }] }).expectRefused(
      seat(0).plays('5H'),
      'does_not_fit',
    );
  });

  it.each([
    [2, 2],
    [0, 1],
    [9, 1],
    [undefined, 1],
  ])('with foundation %s preferred, goes to %s', (preferred, foundation) => {
    given({ foundations: ['4S', '4H', '4H'], seats: [{ waste: '5H' }] })
      .when(seat(0).plays('5H', { foundation: preferred }))
      .expect({ type: 'CardPlayed', foundation });
  });

  it('closes a foundation with a King, which keeps its index and still scores', () => {
    given({ foundations: ['QH'], seats: [{ nertz: 'AH KH' }] })
      .when(seat(0).plays('KH'), seat(0).plays('AH'), seat(0).calls())
      .expectView({ foundations: [{ closed: true }, { closed: false }] })
      .expectSeat(0, { total: 2 });
  });

  it('lets nothing leave a foundation', () => {
    given({ foundations: ['4H'], seats: [{ waste: '5H', work: '6S' }] })
      .when(seat(0).plays('5H'))
      .expectRefused(seat(0).moves('5H', 0), 'card_not_free');
  });

  it('refuses a card that is not free in the same words, wherever it lies', () => {
    const layouts = [{ nertz: '5H 9C' }, { stock: 'AC 5H' }, { waste: '5H 9C' }, { work: '5H 4S' }, {}];
    const refusals = layouts.flatMap(
      (layout) =>
        given({ foundations: ['4H'], seats: [layout, { waste: '5H' }] }).expectRefused(
          seat(0).plays('5H'),
          'card_not_free',
        ).refusals,
    );
    expect(new Set(refusals.map((refusal) => JSON.stringify(refusal))).size).toBe(1);
  });

  it('plays nothing by itself, and compels no play', () => {
    given({ seats: [{ nertz: '9C AH' }] })
      .when(seat(0).turns(), clock.runs(60_000))
      .expect('StockTurned');
  });
});

describe('moving to a work pile', () => {
  it.each(['nertz', 'waste'])('builds the top of the %s down in the other colour', (from) => {
    given({ seats: [{ [from]: '2C 8D', work: '9S | KC | KD | KH' }] })
      .when(seat(0).moves('8D', 0))
      .expect({ type: 'CardMoved', card: '8D', from, revealed: '2C', pile: 0 })
      .expectSeat(0, { [from]: '2C', work: '9S 8D | KC | KD | KH' });
  });

  it.each(['9H', '9D', '8S', '7S', 'TS'])('refuses 8D on %s', (work) => {
    given({ seats: [{ waste: '8D', work }] }).expectRefused(seat(0).moves('8D', 0), 'does_not_fit');
  });

  it('does not wrap from Ace to King', () => {
    given({ seats: [{ waste: 'KD', work: 'AS' }] }).expectRefused(seat(0).moves('KD', 0), 'does_not_fit');
  });

  it('moves any work card with everything on it', () => {
    given({ seats: [{ work: '9S 8D 7C 6H | 9C | TD | KH' }] })
      .when(seat(0).moves('8D', 1))
      .expect({ type: 'CardMoved', from: 'work', fromPile: 0, pile: 1 })
      .expectSeat(0, { work: '9S | 9C 8D 7C 6H | TD | KH' })
      .when(seat(0).moves('9C', 2))
      .expectSeat(0, { work: '9S | - | TD 9C 8D 7C 6H | KH' });
  });

  it('puts any card or run in an empty pile', () => {
    given({ seats: [{ waste: '3D', work: '- | - | 9S 8D 7C | KH' }] })
      .when(seat(0).moves('3D', 0), seat(0).moves('8D', 1))
      .expectSeat(0, { work: '3D | 8D 7C | 9S | KH' });
  });

  it('refuses a move to the same pile, or to a pile that is not there', () => {
    given({ seats: [{ work: '9S 8D' }] })
      .expectRefused(seat(0).moves('8D', 0), 'does_not_fit')
      .expectRefused(seat(0).moves('8D', 4), 'invalid', { field: 'pile' });
  });

  it("refuses a hidden card, and a rival's", () => {
    given({ seats: [{ nertz: '8D 2C', work: '9S' }, { waste: '8H' }] })
      .expectRefused(seat(0).moves('8D', 0), 'card_not_free')
      .expectRefused(seat(0).moves('8H', 0), 'card_not_free');
  });
});

describe('turning the stock', () => {
  it('turns three cards one by one, so that the third shows', () => {
    given({ seats: [{ stock: '6C 5C 4C 3C 2C' }] })
      .when(seat(0).turns())
      .expect({ type: 'StockTurned', count: 3, top: '4C' })
      .expectSeat(0, { stock: '6C 5C', waste: '2C 3C 4C' });
  });

  it.each([
    ['3C 2C', 2],
    ['3C', 1],
  ])('turns what is left of %s', (stock, count) => {
    given({ seats: [{ stock }] })
      .when(seat(0).turns())
      .expect({ type: 'StockTurned', count, top: '3C' });
  });

  it('only flips the waste back, unshuffled, when the stock is empty', () => {
    given({ seats: [{ stock: '6C 5C 4C 3C 2C' }] })
      .when(seat(0).turns(), seat(0).turns(), seat(0).turns())
      .expect('StockTurned', 'StockTurned', 'StockRecycled')
      .expectSeat(0, { stock: '6C 5C 4C 3C 2C', waste: '-' });
  });

  it('is refused with both empty', () => {
    given({ seats: [{ stock: '-' }] }).expectRefused(seat(0).turns(), 'nothing_to_turn');
  });

  it('lets four seats turn at the same instant', () => {
    const seats = [0, 1, 2, 3];
    given({ seats: seats.map(() => ({})) })
      .when(...seats.map((index) => seat(index).turns({ at: 100 })))
      .expect(...seats.map((index) => ({ type: 'StockTurned' as const, seat: index })));
  });
});

describe('sliding under', () => {
  const rules = { slideUnder: true };

  it.each(['nertz', 'waste'])('puts the top of the %s beneath a pile, and keeps the space', (from) => {
    given({ rules, seats: [{ [from]: '2C TD', work: '9S 8D | - | KD | KH' }] })
      .when(seat(0).slides('TD', 0))
      .expect({ type: 'CardMoved', from, under: true, revealed: '2C' })
      .expectSeat(0, { work: 'TD 9S 8D | - | KD | KH' });
  });

  it('needs the house rule', () => {
    given({ seats: [{ waste: 'TD', work: '9S | -' }] }).expectRefused(
      seat(0).slides('TD', 0),
      'does_not_fit',
    );
  });

  it.each([
    ['with no empty pile', { waste: 'TD', work: '9S' }],
    ['from a work pile', { work: '9S | - | TD' }],
    ['beneath the same colour', { waste: 'TD', work: '9H | -' }],
    ['beneath the wrong rank', { waste: 'TD', work: '8S | -' }],
    ['when only the last card of the pile would fit', { waste: 'TD', work: 'TH 9S | -' }],
    ['beneath the empty pile', { waste: 'TD', work: '- | -' }],
    ['beneath an undeclared joker', { waste: 'TD', work: 'X1 | -' }],
  ])('is refused %s', (_, layout) => {
    given({ rules, seats: [layout] }).expectRefused(seat(0).slides('TD', 0), 'does_not_fit');
  });
});

describe('jokers', () => {
  const rules = { jokers: true, slideUnder: true };

  it('plays as the card declared, is built on as that card, and scores', () => {
    given({ rules, foundations: ['4H'], seats: [{ nertz: 'X1' }, { waste: '6H' }] })
      .when(seat(0).plays('X1', { as: '5H' }), seat(1).plays('6H'), seat(0).calls())
      .expect({ type: 'CardPlayed', card: 'X1', as: '5H' }, 'CardPlayed', 'NertzCalled', 'HandEnded')
      .expectView({ foundations: [{ cards: [{}, {}, {}, {}, { card: 'X1:5H' }, { card: '6H' }] }] })
      .expectSeat(0, { total: 1 });
  });

  it('starts a foundation as an Ace, and closes one as a King', () => {
    given({ rules, foundations: ['QS'], seats: [{ waste: 'X2 X1' }] })
      .when(seat(0).plays('X1', { as: 'AD' }), seat(0).plays('X2', { as: 'KS' }))
      .expectView({ foundations: [{ closed: true }, { cards: [{ card: 'X1:AD' }] }] });
  });

  it('must be declared, and must fit as declared', () => {
    given({ rules, foundations: ['4H'], seats: [{ waste: 'X1', work: '9S | -' }] })
      .expectRefused(seat(0).plays('X1'), 'invalid', { field: 'as' })
      .expectRefused(seat(0).moves('X1', 1), 'invalid', { field: 'as' })
      .expectRefused(seat(0).plays('X1', { as: '6H' }), 'does_not_fit')
      .expectRefused(seat(0).moves('X1', 0, { as: '8S' }), 'does_not_fit');
  });

  it('is the only card that can be declared', () => {
    given({ rules, seats: [{ waste: '9C' }] }).expectRefused(seat(0).plays('9C', { as: 'AH' }), 'invalid');
  });

  it('is declared anew whenever it moves with nothing on it', () => {
    given({ rules, seats: [{ work: '9S X1:8D | 4H | KD | KH' }] })
      .when(seat(0).moves('X1', 1, { as: '3C' }))
      .expectSeat(0, { work: '9S | 4H X1:3C | KD | KH' })
      .when(seat(0).plays('X1', { as: 'AS' }))
      .expect({ type: 'CardPlayed', as: 'AS' });
  });

  it('keeps its identity at the head of a run, and inside one', () => {
    given({ rules, seats: [{ waste: '7C', work: '9S X1:8D | 9C | TH | 4H' }] })
      .when(seat(0).moves('7C', 0))
      .expectRefused(seat(0).moves('X1', 3, { as: '3C' }), 'does_not_fit')
      .expectRefused(seat(0).moves('X1', 1, { as: '8H' }), 'does_not_fit')
      .expectRefused(seat(0).plays('X1', { as: 'AH' }), 'card_not_free')
      .when(seat(0).moves('X1', 1), seat(0).moves('9C', 2))
      .expect({ type: 'CardMoved', card: 'X1', as: '8D' }, 'CardMoved')
      .expectSeat(0, { work: '9S | - | TH 9C X1:8D 7C | 4H' });
  });

  it('takes no card where it was dealt, until it has moved', () => {
    given({ rules, seats: [{ waste: '7C', work: 'X1 | 9S | KD | KH' }] })
      .expectRefused(seat(0).moves('7C', 0), 'does_not_fit')
      .when(seat(0).moves('X1', 1, { as: '8D' }), seat(0).moves('7C', 1))
      .expectSeat(0, { work: '- | 9S X1:8D 7C | KD | KH' });
  });

  it('slides under as the card declared, and is slid under as that card', () => {
    given({ rules, seats: [{ waste: 'JS X1', work: '9S | - | KD | KH' }] })
      .when(seat(0).slides('X1', 0, { as: 'TD' }), seat(0).slides('JS', 0))
      .expectSeat(0, { work: 'JS X1:TD 9S | - | KD | KH' });
  });
});
