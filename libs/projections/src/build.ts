import { fold, type MatchEvent, type State } from '@nertz/domain';
import { type OwedWork, WHOLE_MATCH } from '@nertz/protocol';
import { EventReader, MatchStore, OwedWorkStore } from '@nertz/store';
import type { DataSource } from 'typeorm';
import { PROJECTIONS } from './list.js';
import type { Projection, Source } from './projection.js';

/** Null if there is no such match. */
export async function sourceOf(database: DataSource, matchId: string, seq: number): Promise<Source | null> {
  const matches = new MatchStore(database);
  const revision = (await matches.revisionOf(matchId)) ?? 0;
  const match = await matches.find(matchId);
  let read: Promise<MatchEvent[]> | undefined;
  let folded: Promise<State> | undefined;
  const log = (): Promise<MatchEvent[]> => (read ??= new EventReader(database).read(matchId));
  return match && { database, match, revision, seq, log, state: () => (folded ??= log().then(fold)) };
}

export async function build(projection: Projection, source: Source): Promise<void> {
  const { database, match, revision, seq } = source;
  await projection.build(source);
  // The rows may have brought back a name that was erased meanwhile, or a rating that was taken away.
  const isStale = (await new MatchStore(database).revisionOf(match.id)) !== revision;
  const fresh = isStale ? await sourceOf(database, match.id, seq) : null;
  if (fresh !== null) return build(projection, fresh);
  if (seq === WHOLE_MATCH) await new OwedWorkStore(database).forgetSetAside(projection.name, match.id);
}

/** Does one piece of owed work, and settles it. Work of an unknown kind stays owed, for a release that knows it. */
export async function buildOwed(database: DataSource, work: OwedWork): Promise<void> {
  const projection = PROJECTIONS.find(({ name }) => name === work.kind);
  if (projection === undefined) return;
  const source = await sourceOf(database, work.matchId, work.seq);
  if (source !== null) await build(projection, source);
  await new OwedWorkStore(database).settle(work);
}
