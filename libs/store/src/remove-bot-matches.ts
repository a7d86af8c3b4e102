import { DAY_MS } from '@nertz/domain';
import type { DataSource } from 'typeorm';
import { RebuildStore } from './rebuild-store.js';
import { RemovalStore } from './removal-store.js';

/** Longer than any job that had read the match before its removal can take to write its rows. */
const PURGE_AGAIN_AFTER_MS = 600_000;

type Projections = readonly { name: string; version: string; tables: readonly string[] }[];

/** An earlier release's summary may leave out a player who had left, so nothing is judged by it. */
async function isUpToDate(database: DataSource, projections: Projections): Promise<boolean> {
  const built = await new RebuildStore(database).builtVersions();
  return projections.every(({ name, version }) => built.get(name) === version);
}

/**
 * Removes the matches that only house bots played and that ended more than `keepDays` ago, with every projection's
 * rows. Returns how many. Any number of these may run at once, and any may be cut short.
 */
export async function removeBotMatches(
  database: DataSource,
  projections: Projections,
  keepDays: number,
  { now = Date.now, signal }: { now?: () => number; signal?: AbortSignal } = {},
): Promise<number> {
  const store = new RemovalStore(database);
  const tables = await store.matchTables(projections.flatMap((projection) => projection.tables));
  const purge = async (matchId: string): Promise<void> => {
    for await (const _step of store.purge(matchId, tables)) signal?.throwIfAborted();
  };
  for (let removed = 0; ;) {
    signal?.throwIfAborted();
    // The second purge takes what a crash has left, and what a slow job has written since the first.
    const earlier = await store.removedBefore(now() - PURGE_AGAIN_AFTER_MS);
    if (earlier !== null) {
      await purge(earlier);
      await store.forget(earlier);
      continue;
    }
    if (!(await isUpToDate(database, projections))) return removed;
    const matchId = await store.removeBotMatch(now() - Math.round(keepDays * DAY_MS), now(), tables);
    if (matchId === null) return removed;
    await purge(matchId);
    removed++;
  }
}
