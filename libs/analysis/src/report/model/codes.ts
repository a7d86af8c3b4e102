import { faceOf, isRed, type LaidCard, rankOf, suitOf } from '@nertz/domain';

/** A card as a number: four to a rank from the Aces up, black before red. */
export type Code = number;

export const RANK_STEP = 4;
/** An undeclared joker. Like `NONE`, it lies too far from every rank to build or be built on. */
export const WILD: Code = 64;
export const NONE: Code = 96;
export const CODES = 128;

export function codeOf(card: LaidCard): Code {
  const face = faceOf(card);
  if (face === null) return WILD;
  return (rankOf(face) - 1) * RANK_STEP + (isRed(face) ? 2 : 0) + ('HS'.includes(suitOf(face)) ? 1 : 0);
}

export const topOf = (pile: readonly Code[]): Code =>
  pile.length === 0 ? NONE : (pile[pile.length - 1] ?? NONE);
export const bottomOf = (pile: readonly Code[]): Code => (pile.length === 0 ? NONE : (pile[0] ?? NONE));

/** One rank lower and the other colour. */
export const builds = (card: Code, base: Code): boolean => ((card >> 1) ^ 1) + 2 === base >> 1;

/** Whether `card` could ever lie above `base` in one work pile. */
export function leadsTo(base: Code, card: Code): boolean {
  const drop = (base >> 2) - (card >> 2);
  return drop > 0 && (drop & 1) === (((card ^ base) >> 1) & 1);
}
