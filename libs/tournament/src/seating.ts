import { itemAt } from '@nertz/domain';

const TABLE_SIZE = 4;
/** The search stops after this many swaps, since it runs on a gateway's own thread. */
const MOST_SWAPS = 1500;
/** The share of swaps made at random, which lets the search leave a seating that no single swap improves. */
const NOISE = 0.03;

/** Players by their index. */
type Seating = number[][];
/** How often two players have met. */
type Meetings = (one: number, other: number) => number;

/** As many tables of four as there can be. Two or more players. */
export function tableSizes(players: number): number[] {
  if (players <= 5) return [players];
  const odd = [[], [5], [3, 3], [3]][players % TABLE_SIZE] ?? [];
  const inFours = players - odd.reduce((sum, size) => sum + size, 0);
  return [...Array.from({ length: inFours / TABLE_SIZE }, () => TABLE_SIZE), ...odd];
}

/** Multiplication in the field of four elements. Modulo 4 would do for only two rounds of 16 players. */
const TIMES_IN_GF4: readonly (readonly number[])[] = [
  [0, 0, 0, 0],
  [0, 1, 2, 3],
  [0, 2, 3, 1],
  [0, 3, 1, 2],
];

/**
 * Players stand in rows, one column for each table, and each row is shifted by its own multiple of `shift`. While the
 * same players stay, two such seatings seldom share a pair. A search from round to round would run into dead ends.
 */
function shifted(sizes: readonly number[], shift: number): Seating {
  const seating: Seating = sizes.map(() => []);
  let next = 0;
  for (let row = 0; row < Math.max(...sizes); row++) {
    const tables = seating.filter((_, table) => itemAt(sizes, table) > row);
    for (const column of tables.keys()) {
      const inField = tables.length === 4 ? TIMES_IN_GF4[row]?.[shift] : undefined;
      const table = inField === undefined ? (column + row * shift) % tables.length : column ^ inField;
      itemAt(tables, table).push(next++);
    }
  }
  return seating;
}

/** A player's meetings with those at a table, leaving out the one whose place they would take. */
function repeatsAt(met: Meetings, player: number, table: readonly number[], without = player): number {
  let repeats = 0;
  for (const other of table) if (other !== without) repeats += met(player, other);
  return repeats;
}

const repeatsIn = (met: Meetings, seating: Seating): number =>
  seating.reduce(
    (sum, table) => sum + table.reduce((each, player) => each + repeatsAt(met, player, table), 0),
    0,
  ) / 2;

/** Moves one player who meets somebody again, by the swap that helps most. Gives the change in repeats. */
function swapOne(met: Meetings, seating: Seating, random: () => number): number {
  const troubled = seating.flatMap((table) =>
    table.flatMap((player) => (repeatsAt(met, player, table) > 0 ? [{ player, table }] : [])),
  );
  const { player, table } = itemAt(troubled, Math.floor(random() * troubled.length));
  const [before, isNoise] = [repeatsAt(met, player, table), random() < NOISE];
  let best = { score: Infinity, change: 0, other: player, to: table };
  for (const to of seating) {
    if (to === table) continue;
    for (const other of to) {
      const change =
        repeatsAt(met, player, to, other) +
        repeatsAt(met, other, table, player) -
        before -
        repeatsAt(met, other, to);
      // The fraction breaks ties.
      const score = (isNoise ? 0 : change) + random();
      if (score < best.score) best = { score, change, other, to };
    }
  }
  if (best.change > 0 && !isNoise) return 0;
  table[table.indexOf(player)] = best.other;
  best.to[best.to.indexOf(best.other)] = player;
  return best.change;
}

function meetingsOf(playerIds: readonly string[], earlier: readonly (readonly string[])[]): Meetings {
  const count = playerIds.length;
  const indexes = new Map(playerIds.map((id, index) => [id, index]));
  const met = new Uint8Array(count * count);
  for (const table of earlier) {
    const here = table.flatMap((id) => indexes.get(id) ?? []);
    for (const one of here)
      for (const other of here)
        if (one !== other) met[one * count + other] = (met[one * count + other] ?? 0) + 1;
  }
  return (one, other) => met[one * count + other] ?? 0;
}

/**
 * Seats two or more players so that as few pairs as can be found meet again.
 * @param playerIds In an order that stays the same from round to round.
 * @param earlier Every table of the rounds before.
 */
export function seatRound(
  playerIds: readonly string[],
  earlier: readonly (readonly string[])[],
  random: () => number,
): string[][] {
  const met = meetingsOf(playerIds, earlier);
  const sizes = tableSizes(playerIds.length);
  const starts = sizes.map((_, shift) => shifted(sizes, shift));
  const counts = starts.map((start) => repeatsIn(met, start));
  let repeats = Math.min(...counts);
  const seating = itemAt(starts, counts.indexOf(repeats));
  let best = { repeats, seating: structuredClone(seating) };
  for (let swaps = 0; swaps < MOST_SWAPS && repeats > 0 && sizes.length > 1; swaps++) {
    repeats += swapOne(met, seating, random);
    if (repeats < best.repeats) best = { repeats, seating: structuredClone(seating) };
  }
  return best.seating.map((table) => table.map((player) => itemAt(playerIds, player)));
}
