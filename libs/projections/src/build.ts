import { fold, type MatchEvent, type State } from '@nertz/domain';
import { type OwedWork, WHOLE_MATCH } from '@nertz/protocol';
import { EventReader, MatchStore, OwedWorkStore } from '@nertz/store';
import type { DataSource } from 'typeorm';
import { PROJECTIONS } from './list.js';
import type { Projection, Source } from './projection.js';

/** Null if there is no such match. */
export async function sourceOf(database: DataSource, matchId: string, seq: number): Promise<Source | null> {
  const match = await new MatchStore(database).find(matchId);
  let read: Promise<MatchEvent[]> | undefined;
  let folded: Promise<State> | undefined;
  const log = (): Promise<MatchEvent[]> => (read ??= new EventReader(database).read(matchId));
  return match && { database, match, seq, log, state: () => (folded ??= log().then(fold)) };
}

export async function build(projection: Projection, source: Source): Promise<void> {
  await projection.build(source);
  if (source.seq === WHOLE_MATCH)
    await new OwedWorkStore(source.database).forgetSetAside(projection.name, source.match.id);
}

/** Does one piece of owed work, and settles it. Work of an unknown kind stays owed, for a release that knows it. */
export async function buildOwed(database: DataSource, work: OwedWork): Promise<void> {
  const projection = PROJECTIONS.find(({ name }) => name === work.kind);
  if (projection === undefined) return;
  const source = await sourceOf(database, work.matchId, work.seq);
  if (source !== null) await build(projection, source);
  await new OwedWorkStore(database).settle(work);
}
