import type { ColumnOptions } from 'typeorm';

/** A time in milliseconds. The driver gives a `bigint` as text, but every time fits a number. */
export const milliseconds = (name: string, nullable = false): ColumnOptions => ({
  name,
  type: 'bigint',
  nullable,
  transformer: {
    to: (value: unknown) => value,
    from: (value: string | null) => (value === null ? null : Number(value)),
  },
});
