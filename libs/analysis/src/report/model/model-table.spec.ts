import { describe, expect, it } from '@jest/globals';
import { rollOut } from '@nertz/bots';
import { buildsOn, evolve, FACES, fold, foundationFor, type State } from '@nertz/domain';
import { simulated } from '../../../../../test/analysis/simulated.js';
import { given, givenMatch, matchPlan } from '../../../../../test/domain/scene.js';
import { luckOf } from '../luck.js';
import { isAction } from '../actions.js';
import { builds, codeOf, NONE, WILD } from './codes.js';
import { ModelTable } from './model-table.js';
import { playOn } from './play-on.js';

const cardsOf = ({ seats }: ModelTable) =>
  seats.map(({ nertz, work, stock, turned, played }) => ({ nertz, work, stock, turned, played }));

describe('the model of a hand', () => {
  it('builds as the rules do', () => {
    const pairs = FACES.flatMap((card) => FACES.map((base) => [card, base] as const));
    expect(
      pairs.filter(([card, base]) => builds(codeOf(card), codeOf(base)) !== buildsOn(card, base)),
    ).toEqual([]);
    const codes = [...FACES.map(codeOf), WILD, NONE];
    expect(
      codes.filter((code) => [WILD, NONE].some((odd) => builds(odd, code) || builds(code, odd))),
    ).toEqual([]);
  });

  it.each([
    {},
    { slideUnder: true, turnCount: 1, workPiles: 5, callBonus: 10 },
    { turnCount: 2, sameDeal: true },
  ])('follows a real hand card for card under %j', (rules) => {
    const log = simulated(matchPlan('hard hard', { rules: { ...rules, maxHands: 1 } }), [
      {},
      { level: 'medium' },
    ]);
    let state = fold(log.slice(0, 3));
    const table = ModelTable.of(state);
    for (const event of log.slice(3)) {
      if (isAction(event)) table.follow(event.seat, event, state.view);
      if (event.type === 'StocksReset') for (const seat of table.seats) seat.reset();
      state = evolve(state, event);
      expect(JSON.stringify(cardsOf(table))).toBe(JSON.stringify(cardsOf(ModelTable.of(state))));
    }
    const fits = (face) => foundationFor(state.view.foundations, face) !== null;
    expect(FACES.filter((face) => table.plays(codeOf(face)))).toEqual(FACES.filter(fits));
    expect([0, 1].map((seat) => table.pointsOf(seat))).toEqual(
      state.view.result.scores.map(({ points }) => points),
    );
  });

  it('resets a stuck table, and ends a blocked one', () => {
    const outcome = (stock: string) => {
      const table = ModelTable.of(given({ seats: [{ nertz: '2H', stock }, { stock: '5C' }] }).state);
      playOn(table, { paces: [1, 1], seeds: [1, 2] });
      return [table.caller, table.pointsOf(0)];
    };
    expect(outcome('5D AH 5S')).toEqual([0, 2]);
    expect(outcome('5D 5H 5S')).toEqual([-1, -2]);
  });

  it.each([{}, { jokers: true, slideUnder: true }])('values deals much as real bots do under %j', (rules) => {
    const realMean = (state: State, seat: number) =>
      ['a', 'b', 'c', 'd'].reduce((sum, seed) => sum + rollOut(state, { seed })[seat].points / 4, 0);
    let agreed = 0;
    let spread = 0;
    for (let deal = 0; deal < 10; deal++) {
      const { state } = givenMatch('p0 p1', { seed: `deal ${deal}`, rules });
      const [own, rival] = luckOf(state, rollOut(state, { seed: '' }));
      const lead = realMean(state, 0) - realMean(state, 1);
      agreed += Math.sign(own.deal - rival.deal) * lead;
      spread += Math.abs(lead);
    }
    // Chance would give 0, and always naming the better deal 1.
    expect(agreed / spread).toBeGreaterThan(0.6);
  });
});
