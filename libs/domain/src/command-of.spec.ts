import { describe, expect, it } from '@jest/globals';
import { given, seat, type Step } from '../../../test/domain/scene.js';
import { commandOf, isCommandEvent, isSameCommand } from './command-of.js';
import type { Command } from './commands.js';

function loggedFor(step: Step) {
  const layout = { waste: 'X2', work: '9S X1:8D 7C | 9C' };
  const { events } = given({ rules: { jokers: true }, seats: [layout] }).when(step);
  return commandOf(events.filter(isCommandEvent)[0]);
}

describe('a resent command', () => {
  it.each<[Command, boolean]>([
    [{ type: 'move', card: 'X1', pile: 1 }, true],
    [{ type: 'move', card: 'X1', pile: 1, as: '8D', under: false }, true],
    [{ type: 'move', card: 'X1', pile: 1, as: '8H' }, false],
    [{ type: 'move', card: 'X1', pile: 1, under: true }, false],
    [{ type: 'move', card: 'X1', pile: 2 }, false],
    [{ type: 'move', card: 'X2', pile: 1 }, false],
    [{ type: 'turn' }, false],
  ])('%j repeats the move of a run under a joker: %s', (command, same) => {
    expect(isSameCommand(loggedFor(seat(0).moves('X1', 1)), command)).toBe(same);
  });

  it.each<[Command, boolean]>([
    [{ type: 'play', card: 'X2', as: 'AH', foundation: 3 }, true],
    [{ type: 'play', card: 'X2', as: 'AH', foundation: 0 }, false],
    [{ type: 'play', card: 'X2', as: 'AS', foundation: 3 }, false],
    [{ type: 'play', card: 'X1', as: 'AH', foundation: 3 }, false],
  ])('%j repeats a play that went to another foundation: %s', (command, same) => {
    expect(isSameCommand(loggedFor(seat(0).plays('X2', { as: 'AH', foundation: 3 })), command)).toBe(same);
  });

  it('is not the opposite vote', () => {
    expect(isSameCommand(loggedFor(seat(0).votes()), { type: 'vote', reset: false })).toBe(false);
  });
});
