import { PRESETS, RULE_RANGES, type Rules } from '@nertz/domain';
import { counted } from '../cards/card-names.js';

export const VARIANTS = [
  ['jokers', 'Jokers', 'Each deck has two jokers, which stand for any card.'],
  ['slideUnder', 'Sliding under', 'While you have a space, a card may go beneath a pile that it fits.'],
  ['autoCall', 'Automatic call', 'Emptying a Nertz pile ends the hand at once.'],
  ['sameDeal', 'Same deal', 'Everyone gets the same shuffle.'],
] as const;

export const variantWords = (rules: Rules): string[] =>
  VARIANTS.flatMap(([key, , note]) => (rules[key] ? [note] : []));

export function scoringWords({ penaltyPerCard, callBonus }: Rules): string {
  const penalty = penaltyPerCard === 0 ? 'nothing' : penaltyPerCard;
  const bonus = callBonus > 0 ? ` Calling Nertz earns ${callBonus}.` : '';
  return `Each of your cards in the middle earns 1 point, and each left in your Nertz pile costs ${penalty}.${bonus}`;
}

const MOST_CARDS = 54;

/** The target is set out of reach, as in the daily deal, and so means nothing to a player. */
export const playsAllHands = ({ targetScore, maxHands, callBonus }: Rules): boolean =>
  targetScore === RULE_RANGES.targetScore[1] && maxHands * (MOST_CARDS + callBonus) < targetScore;

export const goalWords = (rules: Rules): string =>
  playsAllHands(rules) ? counted(rules.maxHands, 'hand') : `to ${rules.targetScore}`;

/** Such as "Hand 2 of 3". `goal` follows the hand where there is a target. */
export const handWords = (
  { hand, rules }: { hand: number; rules: Rules },
  goal = goalWords(rules),
): string => (playsAllHands(rules) ? `Hand ${hand} of ${rules.maxHands}` : `Hand ${hand} · ${goal}`);

export function winningWords(rules: Rules): string {
  const { targetScore, maxHands } = rules;
  if (maxHands === 1) return 'The match is one hand, and the highest score wins.';
  if (playsAllHands(rules)) return `Points add up over ${maxHands} hands, and the highest total wins.`;
  const limit = maxHands < PRESETS.standard.maxHands ? `, or after ${maxHands} hands,` : '';
  return `Points add up from hand to hand. Whoever leads with ${counted(targetScore, 'point')} or more${limit} wins the match.`;
}
