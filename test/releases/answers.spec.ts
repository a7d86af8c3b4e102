import { describe, expect, it } from '@jest/globals';
import { shortfalls } from './answers.js';

const answer = (text, type = 'application/json', status = 200) => ({
  path: '/v1/leaderboard',
  status,
  type,
  text,
});
const board = (...items) => answer(JSON.stringify({ items }));
const ADA = { name: 'Ada', rating: 1100, mu: 27.5 };
const compared = (now, corrections = [], was = board(ADA)) =>
  shortfalls([was], [now], corrections).map((line) => line.replace('/v1/leaderboard: ', ''));

describe('a frozen answer', () => {
  it('may gain fields, and be rounded differently in its last digit', () => {
    expect(compared(board({ ...ADA, mu: 27.500000000000004, streak: 3 }))).toEqual([]);
  });

  it.each([
    ['items[0].rating was 1100, and is 1101', board({ ...ADA, rating: 1101 })],
    ['items[0].rating was 1100, and is "1100"', board({ ...ADA, rating: '1100' })],
    ['items[0].mu was 27.5, and is 27.500001', board({ ...ADA, mu: 27.500001 })],
    ['items[0].name was "Ada", and is gone', board({ ...ADA, name: undefined })],
    ['items was a list of 1, and is a list of 0', board()],
    ['items was a list of 1, and is a list of 2', board(ADA, ADA)],
    ['/v1/leaderboard was 200 application/json, and is 404 application/json', answer('{}', undefined, 404)],
  ])('falls short when %s', (line, now) => {
    expect(compared(now)).toEqual([line]);
  });

  it('is compared line by line as NDJSON', () => {
    const lines = (seq) => answer(`{"seq":1}\n{"seq":${seq}}\n`, 'application/x-ndjson');
    expect(compared(lines(3), [], lines(2))).toEqual(['[1].seq was 2, and is 3']);
  });

  it('may gain a CSV column only at the end', () => {
    const csv = (text) => compared(answer(text, 'text/csv'), [], answer('a,b\n1,2\n', 'text/csv'));
    expect(csv('a,b,c\n1,2,3\n')).toEqual([]);
    expect(csv('a,c,b\n1,3,2\n')).toEqual(['columns.1 was "b", and is "c"']);
    expect(csv('a,b\n1,5\n')).toEqual(['rows[0].b was "2", and is "5"']);
  });

  it('may word a refusal differently, but keeps its code', () => {
    const refusal = (code, detail) =>
      answer(JSON.stringify({ code, detail }), 'application/problem+json', 404);
    const was = refusal('not_found', 'No such hand.');
    expect(compared(refusal('not_found', 'That hand is still to come.'), [], was)).toEqual([]);
    expect(compared(refusal('missing', 'No such hand.'), [], was)).toEqual([
      'code was "not_found", and is "missing"',
    ]);
  });
});

describe('a correction', () => {
  const correction = { releases: [1], reason: 'Too high', path: /leaderboard/, field: /\.rating$/ };
  const UNUSED = 'No answer needs this correction: Too high';

  it('excuses its own field and no other', () => {
    expect(compared(board({ ...ADA, rating: 900, mu: 20 }), [correction])).toEqual([
      'items[0].mu was 27.5, and is 20',
    ]);
  });

  it.each([
    ['in another request', { path: /players/ }, 900],
    ['to a value other than its own', { now: 950 }, 900],
    ['to another type', {}, '900'],
    ['that removes the field', {}, undefined],
  ])('does not excuse a change %s', (_what, change, rating) => {
    expect(compared(board({ ...ADA, rating }), [{ ...correction, ...change }])).toEqual([
      expect.stringContaining('items[0].rating was 1100'),
      UNUSED,
    ]);
  });

  it('fails when nothing needs it', () => {
    expect(compared(board(ADA), [correction])).toEqual([UNUSED]);
  });
});
