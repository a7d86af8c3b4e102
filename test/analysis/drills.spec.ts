import { describe, expect, it } from '@jest/globals';
import { drillView, handDrills, judgeAnswer, SIMULATED_DRILLS } from '#nertz/analysis';
import { legalMoves } from '#nertz/domain';
import { seat } from '../domain/scene.js';
import { drillHand } from './drill-hands.js';
import { at, type Deal, scripted } from './script.js';

const DRILLS = Object.entries(SIMULATED_DRILLS);
const verdictsOn = (drill) =>
  legalMoves(drillView(drill, ''), drill.seat).map((move) => judgeAnswer(drill, move));

describe('the simulated drills', () => {
  it('give a verdict on every legal move, and call the one that was made wrong', () => {
    expect(DRILLS).toHaveLength(30);
    for (const [, drill] of DRILLS) {
      expect(verdictsOn(drill).filter(({ cost }) => !(cost >= 0))).toEqual([]);
      expect(judgeAnswer(drill, drill.prices[0].move)).toMatchObject({ right: true, cost: 0 });
      expect(judgeAnswer(drill, drill.made).right).toBe(false);
    }
  });

  it('are what the simulator and the rollouts give today; if not, run `npm run drills`', () => {
    // Any change to the bots or the model shows in a few of them.
    for (const [id, drill] of DRILLS.filter((_drill, index) => index % 5 === 0)) {
      const [, number, seq] = id.split('-').map(Number);
      expect(handDrills(drillHand(number), [{ ...drill, seq }])).toEqual([drill]);
    }
  });
});

describe('a scripted hand', () => {
  // Seat 1 is two moves from its call, and seat 0 turns its stock while its Nertz Ace waits.
  function drillFrom(own: Deal, rules = {}, better = { type: 'play', card: 'AH' }) {
    const deal = [
      { nertz: '9C 9D AH', stock: '5C 5D 5H 5S 7C 7D', ...own },
      { nertz: 'AS', stock: 'AC' },
    ];
    const dawdles = [1100, 2000, 3000, 4000].map((time) => at(time, seat(0).turns()));
    const log = scripted(
      { deal, rules },
      ...dawdles,
      at(5000, seat(1).plays('AS')),
      at(6000, seat(1).calls()),
    );
    const { seq } = log.find(({ type }) => type === 'StockTurned');
    return handDrills(log, [{ seq, seat: 0, made: { type: 'turn' }, better, sentence: 'It waited.' }])[0];
  }

  it('prices the turn, and gives every space one price', () => {
    const drill = drillFrom({ work: 'KC | QD | | ' });
    const toSpace = (pile: number) => judgeAnswer(drill, { type: 'move', card: 'QD', pile });
    expect(toSpace(3)).toEqual(toSpace(2));
    expect(toSpace(3).right).toBe(false);
    expect(judgeAnswer(drill, { type: 'play', card: 'AH', foundation: 7 })).toMatchObject({
      right: true,
      sentence: 'The best move is the Ace of hearts to a foundation.',
    });
    const { right, cost, sentence, played } = judgeAnswer(drill, { type: 'turn' });
    expect({ right, played }).toEqual({
      right: false,
      played: { move: { type: 'turn' }, cost, sentence: 'It waited.' },
    });
    expect(sentence).toContain(`Yours costs ${cost.toFixed(1)} points.`);
  });

  it('refuses a move that cannot be made, as the table would', () => {
    const drill = drillFrom({});
    expect(
      [
        { type: 'call' },
        { type: 'play', card: '9D' },
        { type: 'play', card: 'KC' },
        { type: 'move', card: 'AH', pile: 9 },
      ].map((move) => judgeAnswer(drill, move)),
    ).toMatchObject([
      { code: 'nertz_not_empty', field: 'move' },
      { code: 'card_not_free', field: 'move' },
      { code: 'does_not_fit', field: 'move' },
      { code: 'invalid', field: 'move.pile' },
    ]);
  });

  it('prices each declaration of a joker', () => {
    const verdicts = verdictsOn(drillFrom({ work: 'KC | X1 | | QD' }, { jokers: true }));
    expect(verdicts.length).toBeGreaterThan(52);
    expect(verdicts.filter(({ cost }) => !(cost >= 0))).toEqual([]);
  });

  it('takes either of two moves that are as good as each other', () => {
    const drill = drillFrom(
      { nertz: '5D 9C', work: 'KC | KD | TH | TD' },
      {},
      { type: 'move', card: '9C', pile: 2 },
    );
    const rights = [2, 3].map((pile) => judgeAnswer(drill, { type: 'move', card: '9C', pile }).right);
    expect(rights).toEqual([true, true]);
  });

  it('makes no drill of a moment whose better move is no better', () => {
    expect(drillFrom({ work: 'KC | QD | | ' }, {}, { type: 'move', card: 'QD', pile: 2 })).toBeUndefined();
  });
});
