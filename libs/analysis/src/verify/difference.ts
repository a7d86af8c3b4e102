export interface Difference {
  /** A dotted path. */
  readonly field: string;
  readonly found: unknown;
  readonly wanted: unknown;
}

const SHOWN_LENGTH = 80;

const isNested = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/** The first place in which two JSON values differ. The order of keys does not count. */
export function differenceOf(found: unknown, wanted: unknown): Difference | null {
  if (!isNested(found) || !isNested(wanted)) return found === wanted ? null : { field: '', found, wanted };
  for (const key of Object.keys({ ...wanted, ...found })) {
    const inner = differenceOf(found[key], wanted[key]);
    if (inner !== null) return { ...inner, field: inner.field === '' ? key : `${key}.${inner.field}` };
  }
  return null;
}

export function shown(value: unknown): string {
  const text = JSON.stringify(value) ?? 'nothing';
  return text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH).toWellFormed()}…` : text;
}
