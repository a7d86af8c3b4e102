import { points } from '../table/seat-words.js';

const NOTHING = '–';
const orNothing =
  (write: (value: number) => string) =>
  (value: number | null): string =>
    value === null ? NOTHING : write(value);

export const whole = orNothing((value) => points(Math.round(value)));
export const tenths = orNothing((value) => (Math.round(value * 10) / 10 + 0).toFixed(1).replace('-', '−'));
export const percent = orNothing((share) => `${Math.round(share * 100)}%`);
export const seconds = orNothing((ms) => `${(ms / 1000).toFixed(ms < 10_000 ? 2 : 0)}\u00a0s`);
export const outOf = (part: number, all: number): string => (all === 0 ? NOTHING : `${part} of ${all}`);

/** With its sign, as a gain or a loss. */
export const signed = (value: number, write = tenths): string => `${value > 0 ? '+' : ''}${write(value)}`;

/** Such as 1:07. */
export function clock(ms: number): string {
  const total = Math.floor(ms / 1000);
  return `${Math.floor(total / 60)}:${String(total % 60).padStart(2, '0')}`;
}

const DAY = new Intl.DateTimeFormat('en-GB', { day: 'numeric', month: 'short', year: 'numeric' });
/** On the reader's calendar. A saved replay may hold a time that no calendar has. */
export const day = (time: number): string =>
  Number.isNaN(new Date(time).getTime()) ? NOTHING : DAY.format(time).replaceAll(' ', '\u00a0');

const ORDINALS = new Intl.PluralRules('en', { type: 'ordinal' });
const ENDINGS: Partial<Record<Intl.LDMLPluralRule, string>> = { one: 'st', two: 'nd', few: 'rd' };
export const ordinal = (rank: number): string => `${rank}${ENDINGS[ORDINALS.select(rank)] ?? 'th'}`;

export const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);
