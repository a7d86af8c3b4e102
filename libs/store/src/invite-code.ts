import { randomInt } from 'node:crypto';

/** No vowels, so that no code spells a word, and nothing that looks like 0 or 1. */
const ALPHABET = '23456789BCDFGHJKMNPQRSTVWXZ';
const LENGTH = 6;
const SHAPE = new RegExp(`^[${ALPHABET}]{${LENGTH}}$`, 'i');
const SEPARATORS = /[\p{White_Space}\p{Dash}\p{Default_Ignorable_Code_Point}]/gu;

export const newInviteCode = (): string =>
  Array.from({ length: LENGTH }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');

/** A code as it is stored, whatever the case, dashes and spaces that it was typed with; null if the text is none. */
export function readInviteCode(text: string): string | null {
  const code = text.normalize('NFKC').replace(SEPARATORS, '');
  return SHAPE.test(code) ? code.toUpperCase() : null;
}
