import { IANAZone } from 'luxon';

/** No zone has changed its clocks and changed them back within this time. */
const SHORTEST_SEASON_MS = 6 * 86_400_000;

/** Each moment after `first`, up to `last`, at which the zone's clocks change. */
function clockChanges(zone: IANAZone, first: number, last: number): number[] {
  if (last - first <= SHORTEST_SEASON_MS && zone.offset(first) === zone.offset(last)) return [];
  if (last - first === 1) return [last];
  const middle = Math.floor((first + last) / 2);
  return [...clockChanges(zone, first, middle), ...clockChanges(zone, middle, last)];
}

/**
 * SQL for a column of times from `first` to `last`, as a zone's clocks show them. `AT TIME ZONE` would depend on the
 * database: some builds lack names that browsers send, and Postgres reads CET as an offset without summer time.
 */
export function localTime(column: string, timeZone: string, first: number, last: number): string {
  const zone = IANAZone.create(timeZone);
  const starts = [first, ...clockChanges(zone, first, last)];
  const offsets = starts.map((start) => Math.round(zone.offset(start) * 60_000));
  const season = `width_bucket(${column}, '{${starts.slice(1).join()}}'::bigint[])`;
  return `(${column} + ('{${offsets.join()}}'::integer[])[${season} + 1])`;
}
