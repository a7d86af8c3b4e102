import { isDeepStrictEqual } from 'node:util';
import { parse } from 'csv-parse/sync';
import type { Correction } from './corrections.js';

export interface Answer {
  readonly path: string;
  readonly status: number;
  readonly type: string;
  readonly text: string;
}

/** Versions of Node round the last digit of a power or a logarithm differently. */
const ROUNDING = 1e-12;

function contentOf({ type, text }: Answer) {
  if (type === 'text/csv') {
    // By position, so that a column can be added only at the end.
    const [header] = parse(text, { to: 1 });
    return { columns: Object.fromEntries(header.entries()), rows: parse(text, { columns: true }) };
  }
  if (type !== 'application/x-ndjson') return JSON.parse(text);
  return text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
}

const kindOf = (value) => (value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value);

const isRounded = (was, now) =>
  typeof was === 'number' && !Number.isInteger(was) && Math.abs(was - now) <= ROUNDING * Math.abs(was);

/** The places at which `now` does not hold what `was` did. It may have more fields. */
export function* changesIn(was, now, field = ''): Generator<{ field: string; was; now }> {
  const kind = kindOf(was);
  if (kind !== kindOf(now) || (kind === 'array' && was.length !== now.length)) yield { field, was, now };
  else if (kind === 'array')
    for (const [at, item] of was.entries()) yield* changesIn(item, now[at], `${field}[${at}]`);
  else if (kind === 'object')
    for (const key in was) yield* changesIn(was[key], now[key], field ? `${field}.${key}` : key);
  else if (was !== now && !isRounded(was, now)) yield { field, was, now };
}

function excuses(correction: Correction, path: string, { field, was, now }) {
  const keepsKind = now !== undefined && (was === null || now === null || kindOf(was) === kindOf(now));
  const isRight = !('now' in correction) || isDeepStrictEqual(correction.now, now);
  const isAllowed = (keepsKind || correction.otherItems === true) && isRight;
  return correction.path.test(path) && correction.field.test(field) && isAllowed;
}

const shown = (value) =>
  Array.isArray(value) ? `a list of ${value.length}` : (JSON.stringify(value)?.slice(0, 200) ?? 'gone');

/** Each way in which today's answers, given in the same order, fall short of the frozen ones. */
export function shortfalls(frozen: Answer[], todays: Answer[], corrections: readonly Correction[]): string[] {
  const unused = new Set(corrections);
  const found = frozen.flatMap((was, index) => {
    const [{ path }, now] = [was, todays[index]];
    if (was.status !== now.status || was.type !== now.type)
      return [`${path} was ${was.status} ${was.type}, and is ${now.status} ${now.type}`];
    // The words of a refusal are for people.
    const [before, after] = [was, now]
      .map(contentOf)
      .map((content) => (was.status < 400 ? content : { ...content, title: '', detail: '' }));
    return [...changesIn(before, after)].flatMap((change) => {
      const matching = corrections.filter((correction) => excuses(correction, path, change));
      for (const correction of matching) unused.delete(correction);
      return matching.length > 0
        ? []
        : [`${path}: ${change.field} was ${shown(change.was)}, and is ${shown(change.now)}`];
    });
  });
  return [...found, ...[...unused].map(({ reason }) => `No answer needs this correction: ${reason}`)];
}
