import { type Refusal, refuse } from '@nertz/domain';
import type { Page } from '@nertz/protocol';

export const BAD_CURSOR: Refusal = refuse('invalid', 'cursor: Must be a nextCursor.', { field: 'cursor' });

export const TIME_PATTERN = '\\d{1,15}';
export const ID_PATTERN = '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}';

/** The keys in a cursor; null unless each fits its pattern. */
export function keysIn(cursor: string, ...patterns: string[]): string[] | null {
  const text = Buffer.from(cursor, 'base64url').toString();
  return new RegExp(`^${patterns.join(' ')}$`).test(text) ? text.split(' ') : null;
}

/** A page of at most `limit` items, out of rows that were fetched with one to spare. */
export function pageFrom<Row, Item>(
  rows: readonly Row[],
  limit: number,
  itemOf: (row: Row) => Item,
  keysOf: (row: Row) => readonly (string | number)[],
): Page<Item> {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return {
    items: rows.slice(0, limit).map(itemOf),
    nextCursor: last === undefined ? null : Buffer.from(keysOf(last).join(' ')).toString('base64url'),
  };
}
