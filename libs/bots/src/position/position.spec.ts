import { describe, expect, it } from '@jest/globals';
import {
  applyMove,
  buildsOn,
  type CardCommand,
  FACES,
  isRefusal,
  judgeMove,
  type State,
  type View,
} from '@nertz/domain';
import fc from 'fast-check';
import { anyMatch, playRandomMatch } from '../../../../test/domain/random-match.js';
import { knownPosition, type Line, linesOf, positionAfter } from '../expert/lines.js';
import { arrangementsOf } from '../levels/arrangements.js';
import { builds, codeOf, NONE, stepsBetween, topOf, WILD } from './codes.js';
import type { Position } from './position.js';

const cardsOf = ({ spots, nertz, work, stock, turned }: Position) =>
  JSON.stringify([spots, topOf(nertz), work, stock, turned]);

function viewAfter(view: View, seat: number, command: CardCommand): View {
  const move = judgeMove(view, seat, command);
  if (isRefusal(move)) throw new Error(`${JSON.stringify(command)}: ${move.message}`);
  return applyMove(view, seat, move);
}

/** Follows a line of at most one shift both on a position and by the domain's rules. */
function expectSameOutcome({ view, piles }: State, seat: number, line: Line) {
  const { first } = line.route;
  const stock = [...piles[seat].waste, ...piles[seat].stock.toReversed()];
  const positionIn = (seen: View, cards: typeof stock) =>
    knownPosition({ view: seen, seat, knownStocks: piles.map(() => cards), stalled: false, random: () => 0 });
  const after = viewAfter(first === null ? view : viewAfter(view, seat, first), seat, line.goal);
  const left = stock.filter((card) => card !== line.goal.card);
  expect(cardsOf(positionAfter(positionIn(view, stock), line))).toBe(cardsOf(positionIn(after, left)));
}

describe('a position', () => {
  it('builds as the rules do', () => {
    const pairs = FACES.flatMap((card) => FACES.map((base) => [card, base] as const));
    const allowed = pairs.filter(([card, base]) => buildsOn(card, base));
    expect(pairs.filter(([card, base]) => builds(codeOf(card), codeOf(base)))).toEqual(allowed);
    expect(pairs.filter(([card, base]) => stepsBetween(codeOf(card), codeOf(base)) === 0)).toEqual(allowed);
  });

  it.each([WILD, NONE])('never builds with the code %i', (odd) => {
    const pairs = [...FACES.map(codeOf), WILD, NONE].flatMap((code) => [
      [odd, code],
      [code, odd],
    ]);
    expect(pairs.filter(([card, base]) => builds(card, base) || stepsBetween(card, base) < Infinity)).toEqual(
      [],
    );
  });

  it("foresees what each of expert's lines does, and they are legal, under any house rules", () => {
    const seen = new Set<string>();
    const property = fc.property(anyMatch, (recipe) => {
      for (const { state, events } of playRandomMatch(recipe).turns) {
        const seat = events.find((event) => 'seat' in event)?.seat;
        if (seat === undefined || state.view.status !== 'playing') continue;
        for (const line of linesOf(state.view, seat, arrangementsOf(state.view.seats[seat].work, 1), 1)) {
          expectSameOutcome(state, seat, line);
          const { goal, route } = line;
          seen.add('under' in goal ? 'under' : goal.as === undefined ? goal.type : `${goal.type} joker`);
          if (route.steps > 0) seen.add('shift');
        }
      }
    });
    fc.assert(property, { seed: 1, numRuns: 16, endOnFailure: true });
    expect([...seen].sort()).toEqual(['move', 'move joker', 'play', 'play joker', 'shift', 'under']);
  });
});
