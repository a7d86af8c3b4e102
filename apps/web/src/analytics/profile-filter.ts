import type { AnalyticsOptions } from '@nertz/client';
import { useSearchParams } from 'wouter';

export const PERIODS = [
  [undefined, 'All time'],
  [7, 'Last 7 days'],
  [30, 'Last 30 days'],
  [365, 'Last year'],
] as const;
export const RIVALS = [
  [undefined, 'Anyone'],
  ['human', 'People'],
  ['bot', 'Bots only'],
] as const;
export const SIZES = [
  [undefined, 'Any'] as const,
  ...[2, 3, 4, 5, 6, 7, 8].map((size) => [size, `${size} seats`] as const),
];

export interface ProfileFilter extends Pick<AnalyticsOptions, 'rivals' | 'seats'> {
  /** Counted on the reader's calendar, with today as the last. */
  readonly days?: number;
}

export const isFiltered = (filter: ProfileFilter): boolean =>
  Object.values(filter).some((value) => value !== undefined);

/** The filter as analytics and the list of matches both take it. */
export function queryOf({
  days,
  ...rest
}: ProfileFilter): Pick<AnalyticsOptions, 'rivals' | 'seats' | 'from'> {
  if (days === undefined) return rest;
  const now = new Date();
  return { ...rest, from: new Date(now.getFullYear(), now.getMonth(), now.getDate() + 1 - days).getTime() };
}

/** The filter lives in the address, so that a link and the Back button keep it. A value that is not on offer is ignored. */
export function useProfileFilter(): [ProfileFilter, (change: ProfileFilter) => void] {
  const [search, setSearch] = useSearchParams();
  const read = <Value extends string | number>(
    key: string,
    options: readonly (readonly [Value | undefined, string])[],
  ): Value | undefined => options.find(([value]) => String(value) === search.get(key))?.[0];
  const filter = { days: read('days', PERIODS), rivals: read('rivals', RIVALS), seats: read('seats', SIZES) };
  function change(changes: ProfileFilter): void {
    const given = Object.entries({ ...filter, ...changes }).filter(([, value]) => value !== undefined);
    setSearch(
      given.map(([key, value]) => [key, String(value)]),
      { replace: true },
    );
  }
  return [filter, change];
}
