import { BOT_LEVELS, type BotLevel, itemAt, type Rules } from '@nertz/domain';
import { PACE_MS } from './pace.js';

/** Multiples of a level's own time per action. */
export const PACES = { gentle: 2.8, relaxed: 1.7, natural: 1, frantic: 0.6 } as const;

export interface Rival {
  readonly level: BotLevel;
  /** One of `PACES`, or any other multiple. */
  readonly pace: number;
}

// Strength is the logarithm of a speed. These two were fitted to simulated hands at 2 to 6 seats.
const SKILL: Readonly<Record<BotLevel, number>> = { easy: -0.6, medium: 0, hard: 0.1, expert: 0.2 };
/** The lead in a hand that a unit of strength brings, for each point that the Nertz pile is worth. */
const LEAD_PER_POINT = 0.45;
/** How much further from the mark a level's own pace may be and still be chosen, since only it is rated. */
const NATURAL_BONUS = 0.1;
/** The same for the rival that was just played. */
const FAMILIAR_BONUS = 0.15;

const strengthOf = ({ level, pace }: Rival): number => SKILL[level] - Math.log(PACE_MS[level] * pace);

export interface SoloResult {
  readonly rivals: readonly Rival[];
  /** The player's total, less the mean of the rivals'. */
  readonly lead: number;
  readonly hands: number;
  readonly rules: Pick<Rules, 'nertzPileSize' | 'penaltyPerCard'>;
}

/** The house bot that would give a player an even match, going by one that they have just played. */
export function closeRival({ rivals, lead, hands, rules }: SoloResult): Rival {
  const met = rivals.reduce((sum, rival) => sum + strengthOf(rival), 0) / rivals.length;
  const pilePoints = rules.nertzPileSize * (1 + rules.penaltyPerCard);
  // One more hand is counted as drawn, because a single hand is mostly luck.
  const strength = met + lead / (hands + 1) / (LEAD_PER_POINT * pilePoints);
  const isFamiliar = ({ level, pace }: Rival): boolean =>
    rivals.every((rival) => rival.level === level && Math.abs(rival.pace - pace) < 0.01);
  const miss = (rival: Rival): number =>
    Math.abs(strengthOf(rival) - strength) -
    (isFamiliar(rival) ? FAMILIAR_BONUS : rival.pace === 1 ? NATURAL_BONUS : 0);
  const offered = BOT_LEVELS.flatMap((level) => Object.values(PACES).map((pace) => ({ level, pace })));
  return itemAt(
    offered.toSorted((one, other) => miss(one) - miss(other)),
    0,
  );
}
