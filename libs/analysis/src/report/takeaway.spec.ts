import { expect, it } from '@jest/globals';
import { takeawayOf } from './takeaway.js';

const EVEN = { moveMs: 1100, turnMs: 1100 };
const SLOW = { moveMs: 2400, turnMs: 500 };
const leak = (kind: string, cost: number, margin = 0.5) => ({ kind, cost, margin, count: 2, example: null });

function takeaway({
  deal = 0,
  speed = 0,
  choices = 0,
  pace = EVEN,
  leaks = [],
  hands = 1,
  rivals = [EVEN],
  there = 1,
  moves = {},
}) {
  const seat = { points: 0, deal: 0, play: 0, luck: 0, margin: 0, lead: 0, chance: 12 };
  const seats = [pace, ...rivals].map((kept) => ({ ...seat, parts: { deal, speed, choices }, pace: kept }));
  const measures = { actions: 100, turns: 60, playMs: there * hands * 100_000, ...moves };
  const { about, sentence } = takeawayOf(
    { seat: 0, leaks, measures },
    Array(hands).fill({ playMs: 100_000, seats }),
  );
  return `${about}: ${sentence}`;
}

it.each([
  [
    'no move',
    { speed: -30, pace: SLOW, moves: { actions: 0 } },
    'none: This player made no move, so there is nothing to judge.',
  ],
  [
    'a stand-in’s play',
    { speed: 28, moves: { standInActions: 127 } },
    'none: A stand-in made most of the moves, so staying at the table comes first.',
  ],
  [
    'slow moves',
    { speed: -9.4, choices: -11, pace: SLOW },
    'speed: Speed cost about 9 points: the thing to quicken is moving a card, which took 2.4 s to the rival’s 1.1 s.',
  ],
  [
    'slow turns, when they lost more time than slow moves',
    { speed: -5, pace: { moveMs: 1500, turnMs: 1500 }, rivals: [EVEN, EVEN], hands: 2 },
    'speed: Speed cost about 10 points in 2 hands: the thing to quicken is turning the stock, which took 1.5 s to the rivals’ 1.1 s.',
  ],
  [
    'an absence',
    { speed: -9, pace: SLOW, there: 0.6 },
    'speed: Speed cost about 9 points: this player was away for 40% of the play, so staying at the table comes first.',
  ],
  [
    'choices beyond chance, by their costliest habit that is no wait',
    { speed: -4, choices: -15, pace: SLOW, leaks: [leak('hesitation', 6), leak('space', 4)] },
    'choices: Choices cost about 15 points, more than chance explains: the place to start is keeping spaces for the Nertz card.',
  ],
  [
    'choices that only many hands tell from chance',
    { choices: -5, hands: 9 },
    'choices: Choices cost about 45 points in 9 hands, more than chance explains: no one habit stands out, so the replay is the place to look.',
  ],
  [
    'a habit that cost more than speed, even in a good hand',
    { speed: -3, choices: 8, pace: SLOW, leaks: [leak('call', 5)] },
    'habit: The clearest gain is in calling as soon as the Nertz pile is empty, which was worth about 5 points.',
  ],
  [
    'the deal, and not choices within chance or a habit within noise',
    { deal: -8, choices: -11, leaks: [leak('space', 3, 2.5)] },
    'none: The deal cost about 8 points, and nothing in the play lost more than chance would, so it will take more hands to find what to work on.',
  ],
  [
    'nothing, at much the same pace as the rival',
    { speed: -4, pace: { moveMs: 1150, turnMs: 1150 } },
    'none: Nothing in the play lost more than chance would, so it will take more hands to find what to work on.',
  ],
  [
    'a strength',
    { speed: 14, choices: 1 },
    'none: Speed gained about 14 points and no habit clearly lost any, so the next step is a stronger rival.',
  ],
])('names %s', (_, hand, sentence) => {
  expect(takeaway(hand)).toBe(sentence);
});
