import { type Face, faceOf, isJoker, type LaidCard, rankOf, type Suit, suitOf } from '@nertz/domain';

const RANK_NAMES = 'Ace Two Three Four Five Six Seven Eight Nine Ten Jack Queen King'.split(' ');
export const SUIT_NAMES: Record<Suit, string> = { C: 'clubs', D: 'diamonds', H: 'hearts', S: 'spades' };

/** The rank as a card prints it. */
export const rankMark = (face: Face): string => face.charAt(0).replace('T', '10');

/** Such as "Five of hearts". */
export function cardName(card: LaidCard): string {
  const face = faceOf(card);
  if (face === null) return 'Joker';
  const name = `${RANK_NAMES[rankOf(face) - 1]} of ${SUIT_NAMES[suitOf(face)]}`;
  return isJoker(card) ? `Joker as ${name}` : name;
}

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
