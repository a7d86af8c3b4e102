import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Card } from './cards.js';
import { itemAt } from './item-at.js';
import type { Rules } from './rules.js';

/** One seat's cards as dealt. Each pile has its top card last. */
export interface DealtLayout {
  readonly nertz: readonly Card[];
  readonly work: readonly (readonly Card[])[];
  readonly stock: readonly Card[];
}

// This order is part of the replay format, so it is spelt out here and shares nothing with other card lists.
const UNSHUFFLED = `
  AC 2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC
  AD 2D 3D 4D 5D 6D 7D 8D 9D TD JD QD KD
  AH 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH
  AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS
  X1 X2`
  .trim()
  .split(/\s+/) as Card[];

/** What a match publishes at its creation, to prove later that the seed never changed. */
export const commitmentOf = (seed: string): string => bytesToHex(sha256(utf8ToBytes(seed)));

function* randomBytes(seed: string, hand: number, seat: number): Generator<number, never> {
  const key = utf8ToBytes(seed);
  for (let counter = 0; ; counter++) yield* hmac(sha256, key, utf8ToBytes(`${hand}:${seat}:${counter}`));
}

/** A Fisher-Yates shuffle. Bytes past the last whole multiple of the range are skipped, which removes bias. */
export function shuffle(seed: string, hand: number, seat: number, jokers: boolean): Card[] {
  const deck = UNSHUFFLED.slice(0, jokers ? 54 : 52);
  const bytes = randomBytes(seed, hand, seat);
  for (let size = deck.length; size > 1; size--) {
    let byte = bytes.next().value;
    while (byte >= 256 - (256 % size)) byte = bytes.next().value;
    const drawn = itemAt(deck, byte % size);
    deck[byte % size] = itemAt(deck, size - 1);
    deck[size - 1] = drawn;
  }
  return deck;
}

export function dealHand(
  seed: string,
  hand: number,
  rules: Rules,
  seats: readonly { readonly nertzPileSize: number | null }[],
): DealtLayout[] {
  return seats.map(({ nertzPileSize }, seat) => {
    const deck = shuffle(seed, hand, rules.sameDeal ? 0 : seat, rules.jokers);
    const nertz = deck.splice(0, nertzPileSize ?? rules.nertzPileSize);
    const work = deck.splice(0, rules.workPiles).map((card) => [card]);
    return { nertz, work, stock: deck };
  });
}
