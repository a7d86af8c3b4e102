import { expect, it } from '@jest/globals';
import { NertzError } from '@nertz/client';
import { isPassing, messageOf } from './failure-words.js';

const invalid = (field, complaint) =>
  new NertzError('invalid', `${field}: ${complaint}`, { field, status: 400 });

it.each([
  [invalid('name', 'Must be 1 to 24 characters.'), 'Your name must be 1 to 24 characters.'],
  [
    invalid('rules.jokers', 'Must be false to play this deal again.'),
    'Jokers must be off to play this deal again.',
  ],
  [invalid('seats.1.playerId', 'There is no such player.'), 'There is no such player.'],
  [invalid('cursor', 'Must be a nextCursor.'), 'That must be a nextCursor.'],
  [
    new NertzError('rate_limited', 'End one with POST /v1/matches/:id/end.'),
    'End one from “Your tables” on the first page.',
  ],
  [new NertzError('table_full', 'Every place is taken.'), 'Every place is taken.'],
  [
    new NertzError('unreachable', 'No answer from http://127.0.0.1:3000.'),
    'The server cannot be reached. Check your connection, and try again.',
  ],
])('puts %s in a player’s words', (error, words) => {
  expect(messageOf(error)).toBe(words);
});

it('tells a failure that may pass from a refusal that will not', () => {
  const passes = (status) => isPassing(new NertzError('any', '', { status }));
  expect([undefined, 429, 503, 400, 404].map(passes)).toEqual([true, true, true, false, false]);
});
