import { type BotLevel, type Command, itemAt, type View } from '@nertz/domain';
import { expertPolicy, type OptionPicker } from '../expert/expert.js';
import { networkPicker } from '../expert/network.js';
import { WEIGHTS } from '../expert/weights.js';
import { StockMemory } from '../stock-memory.js';
import type { Policy } from '../strategy.js';
import { classicPolicy } from './classic.js';
import { obviousPolicy } from './obvious.js';

const EASY_OVERLOOKS = 0.35;

let expertPicker: OptionPicker | undefined;

/** A new policy, for one bot. */
export function policyOf(level: BotLevel): Policy {
  switch (level) {
    case 'easy':
      return obviousPolicy(EASY_OVERLOOKS);
    case 'medium':
      return obviousPolicy(0);
    case 'hard':
      return classicPolicy();
    case 'expert':
      return expertPolicy((expertPicker ??= networkPicker(WEIGHTS)));
  }
}

/** The move that the classic advice gives, as a hint: a turn if there is nothing better, null if there is no move. */
export function suggest(view: View, seat: number): Command | null {
  if (view.status !== 'playing') return null;
  const knownStocks = new StockMemory(view).stocks;
  // A hint cannot know how long the player has been turning, so it offers any waste card that fits.
  const choice = classicPolicy()({ view, seat, knownStocks, stalled: true, random: () => 0 });
  return choice ?? (itemAt(knownStocks, seat).length > 0 ? { type: 'turn' } : null);
}
