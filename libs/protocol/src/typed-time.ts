import { DateTime } from 'luxon';

/** The first and last millisecond of what a text names. They differ for a day, a month or a year. */
export interface TypedTime {
  readonly first: number;
  readonly last: number;
  /** Whether it is a number that may well have been meant otherwise. */
  readonly doubtful?: boolean;
}

const UTC = { zone: 'utc' };
/** Seconds from 1973 to 2286. As milliseconds these would all be in 1970, when no match was played. */
const SECONDS = /^[1-9]\d{8,9}(\.\d+)?$/;
const MILLISECONDS = /^\d{1,15}$/;
const FIRST_LIKELY_MS = Date.UTC(2000, 0);

/** Forms without a clock. Bare digits count only in this century, so that other numbers keep their meaning. */
const PERIODS = [
  [/^(\d{4}-\d\d-\d\d|20\d{6})$/, 'day'],
  [/^\d{4}-\d\d$/, 'month'],
  [/^20\d\d$/, 'year'],
] as const;

/** An unescaped plus sign reaches the server as a space, so a space alone may be the offset's sign. */
const DATE_AND_CLOCK =
  /^(\d{4}-\d\d-\d\d|\d{8})(?:T| +)(\d\d:?\d\d(?::?\d\d(?:[.,]\d{1,3})?)?)(?:(?<=[.,]\d{3})\d+)?(?: *(Z|UTC|GMT)| *([-+ ])((?:[01]\d|2[0-3])(?::?[0-5]\d)?))?$/i;
const COMPACT_CLOCK = /^(20\d{6})(\d{4}|\d{6})$/;

const instant = (ms: number): TypedTime => ({ first: ms, last: ms });

function readCalendar(text: string, zone: string): TypedTime | null {
  const [, unit] = PERIODS.find(([shape]) => shape.test(text)) ?? [];
  if (unit !== undefined) {
    const start = DateTime.fromISO(text, { zone });
    return start.isValid ? { first: start.toMillis(), last: start.endOf(unit).toMillis() } : null;
  }
  const [, date, clock, utc, sign, hours] = DATE_AND_CLOCK.exec(text) ?? COMPACT_CLOCK.exec(text) ?? [];
  if (date === undefined) return null;
  const offset = hours === undefined ? '' : `${sign === '-' ? '-' : '+'}${hours}`;
  const time = DateTime.fromISO(`${date}T${clock}${offset}`, utc === undefined ? { zone } : UTC);
  return time.isValid ? instant(time.toMillis()) : null;
}

function readEpoch(text: string): TypedTime | null {
  const inSeconds = SECONDS.test(text);
  if (!inSeconds && !MILLISECONDS.test(text)) return null;
  const ms = Math.round(Number(text) * (inSeconds ? 1000 : 1));
  const isAlsoAnHour = /^20\d{8}$/.test(text) && DateTime.fromFormat(text, 'yyyyMMddHH', UTC).isValid;
  return { ...instant(ms), doubtful: isAlsoAnHour || (ms > 0 && ms < FIRST_LIKELY_MS) };
}

/** A date or a time as people write it, in `zone` unless it has an offset; null if it is neither. */
export const readTime = (text: string, zone = 'UTC'): TypedTime | null =>
  readCalendar(text.trim(), zone) ?? readEpoch(text.trim());
