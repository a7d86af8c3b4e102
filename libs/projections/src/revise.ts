import { EventReader, RebuildStore, ReplayStore, RevisionStore } from '@nertz/store';
import type { DataSource } from 'typeorm';
import { buildOwed } from './build.js';
import { PROJECTIONS } from './list.js';
import { replay } from './replay.js';
import { results } from './results.js';
import { summary } from './summary.js';

/**
 * Takes a player's names, titles and tags out of all that is stored about one match. The log goes first: a job that
 * has read the old one either wrote its rows before they are erased here, or sees the new revision and builds again.
 */
export async function eraseFromMatch(database: DataSource, matchId: string, playerId: string): Promise<void> {
  await new RevisionStore(database).erase(matchId, playerId);
  for (const { erase } of PROJECTIONS) await erase?.(database, matchId, playerId);
}

/** After an upgrade, old matches do not say who left their lobbies until their rows have been built again. */
export const knowsAllWhoAreNamed = async (database: DataSource): Promise<boolean> =>
  (await new RebuildStore(database).builtVersions()).get(summary.name) === summary.version;

/** The match must be over. */
export async function unlistMatch(database: DataSource, matchId: string): Promise<void> {
  await new RevisionStore(database).amend(matchId, 'unlisted', [replay.name]);
  await new ReplayStore(database, new EventReader(database)).forget(matchId);
}

/** The match must be over. If this is cut short, workers correct the rest of the ratings. */
export async function unrateMatch(database: DataSource, matchId: string): Promise<void> {
  const owed = [replay.name, results.name];
  await new RevisionStore(database).amend(matchId, 'unrated', owed);
  const seq = await new EventReader(database).head(matchId);
  for (const kind of owed) await buildOwed(database, { kind, matchId, seq });
}
