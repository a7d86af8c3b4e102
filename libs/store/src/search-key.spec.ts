import { expect, it } from '@jest/globals';
import { searchKey } from './search-key.js';

it.each([
  ['Été', 'E\u0301TE\u0301'],
  ['Straße', 'STRASSE'],
  ['STRAẞE', 'strasse'],
  ['ΟΔΟΣ', 'οδοσ'],
  ['İzmir', 'izmir'],
  ['Ｃｕｐ', 'cup'],
  ['ｶﾞ', 'ガ'],
  ['\u2764\uFE0F', '\u2764'],
])('is the same for %s and %s', (one, other) => {
  expect(searchKey(one)).toBe(searchKey(other));
});

it.each([
  ['été', 'ete'],
  ['a b', 'ab'],
  ['カ', 'ガ'],
])('differs for %s and %s', (one, other) => {
  expect(searchKey(one)).not.toBe(searchKey(other));
});
