import { closingOf, dateAt, DAY_MS, daysAfter, type Refusal, refuse } from '@nertz/domain';
import { readTime } from './typed-time.js';

const EARLIEST = Date.UTC(2000, 0);
/** With the year last, nobody can tell the day from the month. */
const YEAR_FIRST = /^(\d{4})([-/.])(\d\d?)\2(\d\d?)$/;

const wrong = (words: string): Refusal => refuse('invalid', `date: ${words}`, { field: 'date' });

/** The UTC day that a text names, unless that day has not begun. */
export function readDay(typed: string, now: number): { readonly date: string } | Refusal {
  const today = dateAt(now);
  const text = typed.trim().toLowerCase();
  if (text === '' || text === 'today') return { date: today };
  if (text === 'yesterday') return { date: daysAfter(today, -1) };
  const time = readTime(
    typed
      .trim()
      .replace(YEAR_FIRST, (_all, year: string, _mark, month: string, day: string) =>
        [year, month.padStart(2, '0'), day.padStart(2, '0')].join('-'),
      ),
  );
  if (time === null || time.doubtful === true || time.first < EARLIEST || time.last - time.first >= DAY_MS)
    return wrong(`Must be one day with its year first, such as ${today}.`);
  if (time.first >= closingOf(today))
    return wrong(`That day has not begun. Days are in UTC, where today is ${today}.`);
  return { date: dateAt(time.first) };
}
