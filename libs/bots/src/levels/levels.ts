import { type BotLevel, type Command, itemAt, type View } from '@nertz/domain';
import { expertMind, type Judge } from '../expert/expert.js';
import { networkJudge } from '../expert/network.js';
import { WEIGHTS } from '../expert/weights.js';
import { StockMemory } from '../stock-memory.js';
import type { Mind } from '../strategy.js';
import { classicMind } from './classic.js';
import { obviousMind } from './obvious.js';

const EASY_OVERLOOKS = 0.35;

let expertJudge: Judge | undefined;

/** A new mind, for one bot. */
export function mindOf(level: BotLevel): Mind {
  switch (level) {
    case 'easy':
      return obviousMind(EASY_OVERLOOKS);
    case 'medium':
      return obviousMind(0);
    case 'hard':
      return classicMind();
    case 'expert':
      return expertMind((expertJudge ??= networkJudge(WEIGHTS)));
  }
}

/** The move that the classic advice gives, as a hint: a turn if there is nothing better, null if there is no move. */
export function suggest(view: View, seat: number): Command | null {
  if (view.status !== 'playing') return null;
  const knownStocks = new StockMemory(view).stocks;
  // A hint cannot know how long the player has been turning, so it offers any waste card that fits.
  const choice = classicMind()({ view, seat, knownStocks, stalled: true, random: () => 0 });
  return choice ?? (itemAt(knownStocks, seat).length > 0 ? { type: 'turn' } : null);
}
