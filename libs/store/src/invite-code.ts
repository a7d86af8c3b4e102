import { randomInt } from 'node:crypto';

/** No vowels, so that no code spells a word, and nothing that looks like 0 or 1. */
const ALPHABET = '23456789BCDFGHJKMNPQRSTVWXZ';
const LENGTH = 6;
const SHAPE = new RegExp(`^[${ALPHABET}]{${LENGTH}}$`, 'i');

export const newInviteCode = (): string =>
  Array.from({ length: LENGTH }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');

export const isInviteCode = (text: string): boolean => SHAPE.test(text);
