import { faceOf, FACES, isRed, type LaidCard, rankOf, suitOf } from '@nertz/domain';

/** A card as a number, for fast look-ahead: four to a rank from the Aces up, black before red. */
export type Code = number;

export const CODES = 52;
/** An undeclared joker. Like `NONE`, it lies too far from every rank to build or be built on. */
export const WILD: Code = 100;
/** No card, or one that has not shown. */
export const NONE: Code = -100;
/** From a card to the next of its suit. */
export const RANK_STEP = 4;

const CODE_OF = new Map<LaidCard | null, Code>(
  FACES.map((face) => [
    face,
    (rankOf(face) - 1) * RANK_STEP + (isRed(face) ? 2 : 0) + ('HS'.includes(suitOf(face)) ? 1 : 0),
  ]),
);

export function codeOf(laid: LaidCard | null | undefined): Code {
  if (laid === null || laid === undefined) return NONE;
  return CODE_OF.get(laid) ?? CODE_OF.get(faceOf(laid)) ?? WILD;
}

export const isFaceCode = (code: Code): boolean => code >= 0 && code < CODES;

/** 0 for an Ace, up to 12 for a King. */
export const heightOf = (code: Code): number => code >> 2;

/** How many cards must go between `base` and `card` in a work pile; Infinity if `card` can never lie above it. */
export function stepsBetween(card: Code, base: Code): number {
  const drop = heightOf(base) - heightOf(card);
  const coloursDiffer = ((card ^ base) >> 1) & 1;
  return drop > 0 && (drop & 1) === coloursDiffer && card >= 0 && base < CODES ? drop - 1 : Infinity;
}

/** Whether `card` may lie directly on `base` in a work pile: one rank lower and the other colour. */
export const builds = (card: Code, base: Code): boolean => ((card >> 1) ^ 1) + 2 === base >> 1;

// The length is tested first, because V8 deoptimises a read outside an array.
export const topOf = (pile: readonly Code[]): Code =>
  pile.length === 0 ? NONE : (pile[pile.length - 1] ?? NONE);
export const bottomOf = (pile: readonly Code[]): Code => (pile.length === 0 ? NONE : (pile[0] ?? NONE));
