import { expect, it } from '@jest/globals';
import { readDay } from './typed-day.js';

const NOW = Date.parse('2027-03-10T23:59:59.999Z');

it.each([
  ['', '2027-03-10'],
  [' Today ', '2027-03-10'],
  ['yesterday', '2027-03-09'],
  ['2027-03-10', '2027-03-10'],
  ['20270309', '2027-03-09'],
  ['2027-3-9', '2027-03-09'],
  ['2027/03/09', '2027-03-09'],
  ['2027.3.9', '2027-03-09'],
  ['2027-03-09T23:30-05:00', '2027-03-10'],
  ['2027-03-11T00:30+01:00', '2027-03-10'],
  [String(NOW), '2027-03-10'],
  ['1798738200', '2026-12-31'],
])('reads "%s" as %s', (typed, date) => {
  expect(readDay(typed, NOW)).toEqual({ date });
});

it.each(['2027-02-30', '20271331', '03/09/2027', '2027-03', '2027', '0', '0000-01-01', 'soon'])(
  'refuses "%s", which is not one day',
  (typed) => {
    expect(readDay(typed, NOW)).toMatchObject({ field: 'date', message: expect.stringContaining('one day') });
  },
);

it.each(['2027-03-11', '999999999999999'])('refuses "%s", which has not begun', (typed) => {
  expect(readDay(typed, NOW)).toMatchObject({ field: 'date', message: expect.stringContaining('not begun') });
});
