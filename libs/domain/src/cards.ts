export const RANKS = ['A', '2', '3', '4', '5', '6', '7', '8', '9', 'T', 'J', 'Q', 'K'] as const;
export const SUITS = ['C', 'D', 'H', 'S'] as const;
export const JOKERS = ['X1', 'X2'] as const;

export type Suit = (typeof SUITS)[number];
/** One of the 52 ordinary cards, such as `TH`. */
export type Face = `${(typeof RANKS)[number]}${Suit}`;
export type Joker = (typeof JOKERS)[number];
/** A card as a deck holds it and as a command names it. */
export type Card = Face | Joker;
/** A card as it lies in a work pile or foundation, where a joker carries its declaration: `X1:5H`. */
export type LaidCard = Card | `${Joker}:${Face}`;

/** Clubs, diamonds, hearts, spades; Ace to King within each. */
export const FACES: readonly Face[] = SUITS.flatMap((suit) => RANKS.map((rank): Face => `${rank}${suit}`));

interface Traits {
  readonly rank: number;
  readonly suit: Suit;
  readonly red: boolean;
  readonly below: Face | null;
}

const TRAITS = Object.fromEntries(
  FACES.map((face, index): [Face, Traits] => {
    const rank = (index % RANKS.length) + 1;
    const suit = face[1] as Suit;
    const below = rank === 1 ? null : (FACES[index - 1] ?? null);
    return [face, { rank, suit, red: suit === 'D' || suit === 'H', below }];
  }),
) as Record<Face, Traits>;

/** 1 for an Ace, up to 13 for a King. */
export const rankOf = (face: Face): number => TRAITS[face].rank;
export const suitOf = (face: Face): Suit => TRAITS[face].suit;
export const isRed = (face: Face): boolean => TRAITS[face].red;
/** The card that `face` follows on a foundation; null for an Ace. */
export const faceBelow = (face: Face): Face | null => TRAITS[face].below;

export const isJoker = (card: LaidCard): card is Exclude<LaidCard, Face> => card[0] === 'X';

/** The card itself, without a joker's declaration. */
export const cardOf = (laid: LaidCard): Card => (laid.length === 2 ? laid : laid.slice(0, 2)) as Card;

/** What a card counts as; null for an undeclared joker. */
export function faceOf(laid: LaidCard): Face | null {
  if (!isJoker(laid)) return laid;
  return laid.length === 2 ? null : (laid.slice(3) as Face);
}

export const declare = (card: Card, as: Face | undefined): LaidCard =>
  as !== undefined && isJoker(card) ? `${card}:${as}` : card;

/** Whether `face` may lie on `base` in a work pile: one rank lower and the other colour. */
export function buildsOn(face: Face, base: Face): boolean {
  const upper = TRAITS[face];
  const lower = TRAITS[base];
  return upper.rank + 1 === lower.rank && upper.red !== lower.red;
}

/** Reads an ordinary card as people write it: `TH`, `th` or `10H`. */
export function parseFace(text: string): Face | null {
  const name = text.toUpperCase().replace(/^10/, 'T');
  return Object.hasOwn(TRAITS, name) ? (name as Face) : null;
}

/** Reads any card, including a joker with or without its declaration. */
export function parseCard(text: string): LaidCard | null {
  const joker = JOKERS.find((name) => name === text.slice(0, 2).toUpperCase());
  if (joker === undefined) return parseFace(text);
  if (text.length === 2) return joker;
  const face = text[2] === ':' ? parseFace(text.slice(3)) : null;
  return face === null ? null : declare(joker, face);
}
