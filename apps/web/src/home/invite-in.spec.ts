import { expect, it } from '@jest/globals';
import { inviteIn } from './invite-in.js';

it.each([
  [' bcd 234 ', 'bcd 234'],
  ['“BCD234”.', 'BCD234'],
  ['https://club.example/j/BCD234?fbclid=a/b#top', 'BCD234'],
  ['https://club.example/nertz/j/BCD%20234/', 'BCD234'],
  ['Come and play: club.example/j/BCD-234.', 'BCD-234'],
  ['http://192.168.1.4:3000/m/0c9e-41/replay?seq=4', '0c9e-41'],
  ['https://club.example/t/BCD234/screen', 'BCD234'],
  ['code: HCD8BN', 'HCD8BN'],
  ['Join me! The code is hcd8bn.', 'hcd8bn'],
  ['Friday, btw HCD 8BN', 'HCD 8BN'],
  ['23456789-2345-4bcd-8bcd-23456789bcdf', '23456789-2345-4bcd-8bcd-23456789bcdf'],
  ['..', '-'],
])('finds the invite in %j', (pasted, invite) => {
  expect(inviteIn(pasted)).toBe(invite);
});
