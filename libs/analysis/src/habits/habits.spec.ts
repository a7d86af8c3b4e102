import { expect, it } from '@jest/globals';
import type { SimulatedPlayer, Strategy } from '@nertz/bots';
import { simulated } from '../../../../test/analysis/simulated.js';
import { matchPlan } from '../../../../test/domain/scene.js';
import { handFacts } from '../facts/hand-facts.js';
import { measuresOf, noCounts } from '../facts/measures.js';
import { habitOf } from './habits.js';

/** Plays whatever fits a foundation and builds from the waste, but never touches its Nertz pile. */
const neglectful: Strategy = ({ view, seat, legalMoves }) => {
  const { nertz, waste } = view.seats[seat];
  return legalMoves.find(
    (move) => 'card' in move && move.card !== nertz.top && (move.type === 'play' || move.card === waste.top),
  );
};

function habitsAt(players: SimulatedPlayer[], seed: string) {
  const plan = matchPlan('p0 p1', { seed, rules: { maxHands: 5, targetScore: 1000 } });
  const hands = handFacts(simulated(plan, players));
  return players.map((_, seat) => habitOf(measuresOf(hands.map((hand) => hand.players[seat]))));
}

it.each(['one', 'two'])('tells a bot that ignores its Nertz pile so, and an expert not (deal %s)', (seed) => {
  const [neglect, expert] = habitsAt([{ strategy: neglectful }, { level: 'expert' }], seed);
  expect(neglect).toMatchObject({ code: 'nertz_pile', share: 1 });
  expect(expert?.code).not.toBe('nertz_pile');
});

it.each([
  ['spaces', { spacesFilled: 10, spacesWasted: 6 }, 'You gave 6 of 10 spaces'],
  ['idle', { playMs: 100_000, idleMs: 40_000 }, 'idle for 40 of 100 seconds'],
  ['turned_past', { playedFromWaste: 4, turnedPast: 6 }, 'turned past 6 of 10'],
  ['low_cards', { lowCards: 10, lowCardsLate: 7 }, 'left 7 of 10'],
])('names %s when it alone stands out', (code, counts, evidence) => {
  const habit = habitOf({ ...noCounts(), nertzChances: 50, nertzDelayed: 11, ...counts });
  expect(habit).toMatchObject({ code, evidence: expect.stringContaining(evidence) });
});

it('weighs habits by what they cost, so a quarter of the time idle outweighs half of the Nertz cards late', () => {
  const counts = { ...noCounts(), nertzChances: 50, nertzDelayed: 25, playMs: 100_000 };
  expect(habitOf({ ...counts, idleMs: 15_000 })?.code).toBe('nertz_pile');
  expect(habitOf({ ...counts, idleMs: 25_000 })?.code).toBe('idle');
});

it('says nothing of sound play, or of too little', () => {
  expect(habitOf({ ...noCounts(), nertzChances: 50, nertzMissed: 10 })).toBeNull();
  expect(habitOf({ ...noCounts(), nertzChances: 4, nertzMissed: 4 })).toBeNull();
  expect(habitOf(noCounts())).toBeNull();
});
