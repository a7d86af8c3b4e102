import type { EventType, MatchEvent, State } from '@nertz/domain';
import type { MatchSummary, RoutineEventType } from '@nertz/protocol';
import type { DataSource } from 'typeorm';

/** What a projection builds from. */
export interface Source {
  readonly database: DataSource;
  readonly match: MatchSummary;
  /** The match's revision before anything else was read. */
  readonly revision: number;
  /** The event that called for the work, or `WHOLE_MATCH` for a match in any state that is being rebuilt. */
  readonly seq: number;
  /** The match's whole log, read once however many ask. */
  readonly log: () => Promise<MatchEvent[]>;
  /** The fold of that log. */
  readonly state: () => Promise<State>;
}

/** Rows that follow from the log, and that can be built from it again. */
export interface Projection {
  /** It is stored with owed work, so it never changes. */
  readonly name: string;
  /** Change it when the same log would give other rows, and workers build the stored ones again. */
  readonly version: string;
  /** The events that call for a build. */
  readonly owedAfter: readonly Exclude<EventType, RoutineEventType>[];
  readonly tables: readonly string[];
  /** Must be safe to run twice, and at once with any other build. */
  build(source: Source): Promise<void>;
  /** Takes an erased player's name, titles and tags out of one match's rows. Null if the rows hold none. */
  readonly erase: ((database: DataSource, matchId: string, playerId: string) => Promise<void>) | null;
}
