import { describe, expect, it } from '@jest/globals';
import { codeOf, rollOut } from '@nertz/bots';
import {
  evolve,
  FACES,
  fold,
  foundationFor,
  isRefusal,
  judgeMove,
  legalMoves,
  type MatchEvent,
  type State,
} from '@nertz/domain';
import fc from 'fast-check';
import { anyMatch, playRandomMatch } from '../../../../../test/domain/random-match.js';
import { given, givenMatch } from '../../../../../test/domain/scene.js';
import { isAction } from '../actions.js';
import { luckOf } from '../luck.js';
import { act } from './model-bot.js';
import { ModelTable } from './model-table.js';
import { playOn } from './play-on.js';

const cardsOf = ({ seats }: ModelTable) =>
  JSON.stringify(
    seats.map(({ position: { nertz, work, stock, turned }, played }) => [nertz, work, stock, turned, played]),
  );

function kindOf(event: MatchEvent): string {
  if (event.type === 'StockTurned') return `turn ${event.count}`;
  if (event.type !== 'CardPlayed' && event.type !== 'CardMoved') return event.type;
  if ('under' in event) return 'under';
  if ('pile' in event && event.pile === 5) return 'sixth pile';
  return event.as === undefined ? `${event.type} from ${event.from}` : `${event.type} joker`;
}

/** Whether the model's bot does, from this state, what some legal command would do. */
function actsLegally(state: State, seat: number): boolean {
  const { view } = state;
  const start = ModelTable.of(state);
  const table = start.copy();
  if (!act(table, table.seats[seat])) return view.seats[seat].nertz.count === 0;
  const outcome = cardsOf(table);
  // With nothing to turn, the model's turn is a wait.
  if (start.seats[seat].position.stock.length === 0 && outcome === cardsOf(start)) return true;
  return legalMoves(view, seat).some((command) => {
    const move = command.type === 'call' ? null : judgeMove(view, seat, command);
    if (move === null || isRefusal(move)) return false;
    const other = start.copy();
    other.follow(seat, move, view);
    return cardsOf(other) === outcome;
  });
}

function expectModelFollows([created, ...log]: readonly MatchEvent[], seen: Set<string>) {
  let state = fold([created]);
  let table;
  for (const event of log) {
    const before = state.view;
    state = evolve(state, event);
    const { view } = state;
    if (event.type === 'HandDealt') table = ModelTable.of(state);
    else if (event.type === 'StocksReset') for (const seat of table.seats) seat.reset();
    else if (isAction(event)) table.follow(event.seat, event, before);
    else if (event.type !== 'HandEnded') continue;
    seen.add(kindOf(event));
    expect(cardsOf(table)).toBe(cardsOf(ModelTable.of(state)));
    const scores = event.type === 'HandEnded' ? event.scores : [];
    expect(scores.map((_, seat) => table.pointsOf(seat))).toEqual(scores.map(({ points }) => points));
    if (!isAction(event)) continue;
    expect(actsLegally(state, event.seat)).toBe(true);
    if (event.type !== 'CardPlayed') continue;
    const playable = FACES.filter((face) => foundationFor(view.foundations, face) !== null).join();
    for (const { seats } of [table, ModelTable.of(state)]) {
      expect(FACES.filter((face) => seats[0].position.plays(codeOf(face))).join()).toBe(playable);
    }
  }
}

describe('the model of a hand', () => {
  it('follows random play card for card, scores it alike and acts legally, under any house rules', () => {
    const seen = new Set<string>();
    const property = fc.property(anyMatch, (recipe) => expectModelFollows(playRandomMatch(recipe).log, seen));
    fc.assert(property, { seed: 1, numRuns: Number(process.env.REPORT_RUNS ?? 16), endOnFailure: true });
    const moves = ['CardPlayed', 'CardMoved'].flatMap((type) =>
      ['from nertz', 'from waste', 'from work', 'joker'].map((kind) => `${type} ${kind}`),
    );
    const others = [
      'under',
      'sixth pile',
      'turn 1',
      'turn 2',
      'turn 3',
      'StockRecycled',
      'StocksReset',
      'NertzCalled',
    ];
    expect([...moves, ...others].filter((kind) => !seen.has(kind))).toEqual([]);
  });

  // Random play seldom leaves a joker in a work pile for long enough.
  it('follows a joker that is shifted and declared again', () => {
    const { view, piles } = given({
      rules: { jokers: true },
      seats: [{ work: '9S X1:8H | 5D' }, {}],
    }).state;
    const move = judgeMove(view, 0, { type: 'move', card: 'X1', as: '4S', pile: 1 });
    const table = ModelTable.of({ view, piles });
    table.follow(0, move, view);
    expect(table.seats[0].position.work.slice(0, 2)).toEqual([[codeOf('9S')], [codeOf('5D'), codeOf('4S')]]);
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
