import { expect, it } from '@jest/globals';
import { legalMoves } from '@nertz/domain';
import { bestPlacings } from '../table/targets.js';
import { LessonTable } from './lesson-table.js';
import { STEPS } from './steps.js';

it('is won by tapping the card of each step', async () => {
  const table = new LessonTable();
  for (const { move } of STEPS) {
    const [tapped] = 'card' in move ? bestPlacings(table.snapshot().view, 0, move.card) : [move];
    expect(await table.send(tapped)).toMatchObject({ ok: true });
  }
  expect(table.snapshot().view).toMatchObject({ winners: [0], seats: [{ total: 4 }, { total: -5 }] });
});

it('takes no move that would lead off the path, and any space for the King', async () => {
  const taken = [];
  for (const step of STEPS.keys()) {
    const atStep = async () => {
      const table = new LessonTable();
      for (const { move } of STEPS.slice(0, step)) await table.send(move);
      return table;
    };
    const moves = legalMoves((await atStep()).snapshot().view, 0);
    const answers = await Promise.all(moves.map(async (move) => (await atStep()).send(move)));
    taken.push(answers.filter(({ ok }) => ok).length);
  }
  expect(taken).toEqual([1, 1, 1, 1, 2, 1, 1, 1, 1]);
});
