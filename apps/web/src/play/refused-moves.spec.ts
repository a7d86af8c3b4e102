import { expect, it } from '@jest/globals';
import { refuse } from '@nertz/domain';
import { takenBackWords } from './refused-moves.js';

const words = (refusal, ...commands) => takenBackWords(commands.map((command) => ({ command, refusal })));

it('names every move once, and counts the turns', () => {
  const [turn, call] = [{ type: 'turn' }, { type: 'call' }];
  expect(
    words(
      refuse('wrong_hand', 'This is hand 2, not 1.'),
      turn,
      { type: 'move', card: 'X1', pile: 0 },
      turn,
      call,
      call,
    ),
  ).toBe('The hand was over. Taken back: Joker to work pile 1, your call of Nertz, 2 turns of the stock.');
});

it('passes on the server’s own sentence where it has no plainer one', () => {
  expect(words(refuse('not_playing', 'The match is over.'), { type: 'play', card: 'AH' })).toBe(
    'The match is over. Taken back: Ace of hearts to the middle.',
  );
});

it('blames a pause for a move refused while the hand is still on, whatever the server’s words', () => {
  const move = { command: { type: 'call' }, refusal: refuse('not_playing', 'Not yet.'), status: 'playing' };
  expect(takenBackWords([move])).toBe('The match was paused. Taken back: your call of Nertz.');
});
