import {
  buildsOn,
  type Card,
  cardOf,
  type Face,
  faceBelow,
  FACES,
  fitsOnPile,
  fitsUnderPile,
  type Foundation,
  foundationFor,
  isJoker,
  type LaidCard,
  type LayoutView,
  type MoveCommand,
  type PlayCommand,
  rankOf,
} from '@nertz/domain';
import { codeOf } from '../position/codes.js';
import { isPlayable, spotsOf } from '../position/spots.js';
import type { Work } from './arrangements.js';

const HIGHEST_FIRST = FACES.toSorted((a, b) => rankOf(b) - rankOf(a));

/** The card just below one of the seat's own if that fits, or else the highest, which opens least to rivals. */
function jokerFace(foundations: readonly Foundation[], { nertz, waste, work }: LayoutView): Face {
  const fits = (face: Face): boolean => foundationFor(foundations, face) !== null;
  const own = [nertz.top, waste.top, ...work.map((pile) => pile.at(-1) ?? null)];
  const steps = own.flatMap((laid) => (laid === null || isJoker(laid) ? [] : (faceBelow(laid) ?? [])));
  return [...steps, ...HIGHEST_FIRST].find(fits) ?? 'AC';
}

/** The play of a free card to a foundation, if one takes it. */
export function playOf(
  laid: LaidCard | null | undefined,
  foundations: readonly Foundation[],
  layout: LayoutView,
): PlayCommand | null {
  if (laid === null || laid === undefined) return null;
  if (isJoker(laid)) return { type: 'play', card: cardOf(laid), as: jokerFace(foundations, layout) };
  return isPlayable(spotsOf(foundations), codeOf(laid)) ? { type: 'play', card: laid } : null;
}

/** The move of a Nertz or waste card onto a work pile that is not empty. */
export function buildOf(card: Card | null, work: Work, firstPile = 0): MoveCommand | null {
  if (card === null || isJoker(card)) return null;
  const pile = work.findIndex(
    (cards, index) => index >= firstPile && cards.length > 0 && fitsOnPile(cards, card),
  );
  return pile === -1 ? null : { type: 'move', card, pile };
}

/** The move of a Nertz or waste card that needs a space: under a pile where the rules allow, or else into it. */
export function spaceMoveOf(card: Card | null, work: Work, slideUnder: boolean): MoveCommand | null {
  const space = work.findIndex((cards) => cards.length === 0);
  if (card === null || isJoker(card) || space === -1) return null;
  const pile = slideUnder ? work.findIndex((cards) => fitsUnderPile(cards, card)) : -1;
  return pile === -1 ? { type: 'move', card, pile: space } : { type: 'move', card, pile, under: true };
}

/** The move of a joker onto a work pile, declared as the missing step between that pile and the Nertz card. */
export function jokerBridgeOf(card: Card | null, nertz: Card | null, work: Work): MoveCommand | null {
  if (card === null || !isJoker(card) || nertz === null || isJoker(nertz)) return null;
  for (const as of FACES.filter((face) => buildsOn(nertz, face))) {
    const pile = work.findIndex((cards) => cards.length > 0 && fitsOnPile(cards, as));
    if (pile !== -1) return { type: 'move', card, pile, as };
  }
  return null;
}
