export const DAY_MS = 86_400_000;

/** The UTC day of a moment, such as `2026-12-31`. */
export const dateAt = (time: number): string => new Date(time).toISOString().slice(0, 10);

export const daysAfter = (date: string, days: number): string => dateAt(Date.parse(date) + days * DAY_MS);

/** The first moment after a UTC day. */
export const closingOf = (date: string): number => Date.parse(date) + DAY_MS;
