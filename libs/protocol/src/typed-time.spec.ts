import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { readTime } from './typed-time.js';

const HALF_PAST_FIVE = Date.UTC(2026, 11, 31, 17, 30);

it.each([
  '2026-12-31T17:30:00.000Z',
  '2026-12-31T17:30Z',
  '2026-12-31t17:30z',
  '2026-12-31T17:30',
  '2026-12-31 17:30',
  ' 2026-12-31  17:30:00 UTC ',
  '2026-12-31T18:30+01:00',
  '2026-12-31T18:30+0100',
  '2026-12-31T18:30 0100',
  '2026-12-31T18:30:00 01:00',
  '2026-12-31 18:30:00 +0100',
  '2026-12-31 18:30:00  0100',
  '2026-12-31 18:30:00+01',
  '2026-12-31 12:30 -0500',
  '2026-12-31 14:00-03:30',
  '2026-12-31T17:30:00,000999999Z',
  '20261231T173000Z',
  '20261231 1730',
  '202612311730',
  '20261231173000',
  '1798738200',
  '1798738200.0',
  '1798738200000',
])('reads %j as one instant, with no doubt', (text) => {
  const { first, last, doubtful = false } = readTime(text) ?? {};
  expect([first, last, doubtful]).toEqual([HALF_PAST_FIVE, HALF_PAST_FIVE, false]);
});

it.each([
  ['2026-12-31', '2026-12-31', '2027-01-01'],
  ['20261231', '2026-12-31', '2027-01-01'],
  ['2028-02', '2028-02-01', '2028-03-01'],
  ['2026', '2026-01-01', '2027-01-01'],
])('reads %s as all that lies from %s to before %s', (text, start, next) => {
  expect(readTime(text)).toEqual({ first: Date.parse(start), last: Date.parse(next) - 1 });
});

it.each([
  ['0', 0, false],
  ['999999999999999', 999_999_999_999_999, false],
  ['20261331', 20_261_331, true],
  ['31122026', 31_122_026, true],
  ['261231', 261_231, true],
  ['2026123117', 2_026_123_117_000, true],
])('reads the number %s as %d ms; in doubt: %s', (text, ms, doubtful) => {
  expect(readTime(text)).toEqual({ first: ms, last: ms, doubtful });
});

it.each([
  '',
  'yesterday',
  '17:30',
  '01/02/2026',
  '2026-02-30',
  '2026-13',
  '2026-12-31T25:00',
  '2026-12-31 17 30',
  '2026-12-31T17:30+2500',
  '2026-12-31T17:30 CET',
  '-1',
  '1798738200000000',
])('does not read %j', (text) => {
  expect(readTime(text)).toBeNull();
});

it.each([
  ['2026-03-08', 'America/New_York', '2026-03-08T05:00Z', '2026-03-09T04:00Z'],
  ['2026-11', 'America/New_York', '2026-11-01T04:00Z', '2026-12-01T05:00Z'],
  ['2026-04-04', 'America/Santiago', '2026-04-04T03:00Z', '2026-04-05T04:00Z'],
  ['2026-09-06', 'America/Santiago', '2026-09-06T04:00Z', '2026-09-07T03:00Z'],
])('reads %s in %s as all that lies from %s to before %s', (text, zone, start, next) => {
  expect(readTime(text, zone)).toEqual({ first: Date.parse(start), last: Date.parse(next) - 1 });
});

it.each(['2026-12-31 23:00', '202612312300', '2026-12-31T17:30Z', '2026-12-31T18:30+01:00', '1798738200'])(
  'reads %s by a time zone only if it has no offset of its own',
  (text) => {
    expect(readTime(text, 'Asia/Kolkata')?.first).toBe(HALF_PAST_FIVE);
  },
);

it('agrees with Date to the millisecond', () => {
  for (let ms = HALF_PAST_FIVE; ms < HALF_PAST_FIVE + 1000; ms++) {
    expect(readTime(new Date(ms).toISOString())?.first).toBe(ms);
    expect(readTime(String(ms / 1000))?.first).toBe(ms);
  }
});

it('reads every number of up to 15 digits', () => {
  fc.assert(fc.property(fc.stringMatching(/^(20)?\d{1,13}$/), (text) => readTime(text) !== null));
});
