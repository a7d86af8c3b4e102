import { type Account, type BotLevel, itemAt } from '@nertz/domain';

export const TABLE_SIZE = 4;
/** After this a seeker gets a table with whoever is left, and house bots. */
export const LONGEST_SEEK_MS = 15_000;

export interface Seeker extends Account {
  readonly rating: number;
  readonly since: number;
}

export interface Group {
  readonly seekers: readonly Seeker[];
  /** The level of the house bots that take any seats that are left. */
  readonly level: BotLevel;
}

type Levels = readonly { readonly level: BotLevel; readonly rating: number }[];

const byWait = (one: Seeker, other: Seeker): number =>
  one.since - other.since || one.id.localeCompare(other.id);
const longestWaiting = ({ seekers }: Group): Seeker => itemAt(seekers.toSorted(byWait), 0);

function groupOf(seekers: readonly Seeker[], levels: Levels): Group {
  const mean = seekers.reduce((sum, { rating }) => sum + rating, 0) / seekers.length;
  const nearest = levels.toSorted(
    (one, other) => Math.abs(one.rating - mean) - Math.abs(other.rating - mean),
  );
  return { seekers, level: itemAt(nearest, 0).level };
}

/** The wait decides who is seated, and the rating with whom. */
function tablesFor(queue: readonly Seeker[], now: number): Seeker[][] {
  const inFours = queue.length - (queue.length % TABLE_SIZE);
  const byRating = queue.slice(0, inFours).sort((one, other) => one.rating - other.rating);
  const full = Array.from({ length: inFours / TABLE_SIZE }, (_, table) =>
    byRating.slice(table * TABLE_SIZE, (table + 1) * TABLE_SIZE),
  );
  const left = queue.slice(inFours);
  return left.some(({ since }) => now - since >= LONGEST_SEEK_MS) ? [...full, left] : full;
}

/** The tables to open now, that of the longest waiting first. People and users' bots never meet. A player may be listed twice. */
export function groupSeekers(seekers: readonly Seeker[], now: number, levels: Levels): Group[] {
  const players = new Map<string, Seeker>();
  for (const seeker of seekers.toSorted(byWait)) if (!players.has(seeker.id)) players.set(seeker.id, seeker);
  return (['human', 'bot'] as const)
    .flatMap((kind) =>
      tablesFor(
        [...players.values()].filter((seeker) => seeker.kind === kind),
        now,
      ),
    )
    .map((table) => groupOf(table, levels))
    .sort((one, other) => byWait(longestWaiting(one), longestWaiting(other)));
}
