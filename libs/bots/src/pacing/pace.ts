import type { BotLevel } from '@nertz/domain';
import type { Random } from '../random.js';

/** Each level's mean time per action. */
export const PACE_MS: Readonly<Record<BotLevel, number>> = {
  easy: 3000,
  medium: 1800,
  hard: 1100,
  expert: 1100,
};

const REACTION_SHARE = 0.4;
const SLOWEST_REACTION_MS = 750;

/** The time between two actions. Like a person's, it has a floor and a long tail; its mean is `paceMs`. */
export const drawPause = (paceMs: number, random: Random): number =>
  Math.round(paceMs * (0.4 + 0.6 * (random() + random()) * (0.5 + random())));

/** The time that it takes to notice someone else's card. */
export const drawReaction = (paceMs: number, random: Random): number =>
  Math.round(Math.min(paceMs * REACTION_SHARE, SLOWEST_REACTION_MS) * (0.7 + 0.6 * random()));
