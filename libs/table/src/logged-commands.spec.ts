import { expect, it } from '@jest/globals';
import { isSameCommand, raceLost } from '@nertz/domain';
import { LoggedCommands } from './logged-commands.js';

const COMMANDS = [
  ...['turn', 'call', 'ready', 'unready', 'resign'].map((type) => ({ type })),
  ...[true, false].flatMap((flag) => [
    { type: 'vote', reset: flag },
    { type: 'agree', end: flag },
  ]),
  ...['X1', '5H'].flatMap((card) =>
    [undefined, '5H', '6S'].flatMap((as) => [
      ...[undefined, 0, 1].map((foundation) => ({ type: 'play', card, foundation, as })),
      ...[undefined, false, true].flatMap((under) =>
        [0, 1].map((pile) => ({ type: 'move', card, pile, under, as })),
      ),
    ]),
  ),
];

it('tells a repeat from a reused id as the domain does', () => {
  for (const first of COMMANDS) {
    const logged = new LoggedCommands();
    logged.add({ id: 'one', hand: 2, command: first }, { seq: 7 });
    expect(COMMANDS.map((command) => logged.find({ id: 'one', hand: 2, command }))).toEqual(
      COMMANDS.map((command) => (isSameCommand(first, command) ? { ok: true, seq: 7 } : 'reused')),
    );
    expect(logged.find({ id: 'one', hand: 3, command: first })).toBe('reused');
  }
});

it('gives each of many ids its own answer, and none to any other', () => {
  const logged = new LoggedCommands();
  const numbers = Array.from({ length: 20_000 }, (_, number) => number);
  const sent = (id: string) => ({ id, hand: 1, command: { type: 'turn' } });
  for (const number of numbers)
    logged.add(sent(`c${number}`), number % 2 ? { seq: number } : { marginMs: number });
  expect(numbers.map((number) => logged.find(sent(`c${number}`)))).toEqual(
    numbers.map((number) => (number % 2 ? { ok: true, seq: number } : raceLost(number))),
  );
  expect(numbers.filter((number) => logged.find(sent(`d${number}`)) !== undefined)).toEqual([]);
});
