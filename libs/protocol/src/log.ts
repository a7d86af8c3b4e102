import {
  awaitedIn,
  isOver,
  isRunning,
  type MatchEvent,
  nextDeadline,
  playersOf,
  type State,
} from '@nertz/domain';
import { type LogSummary, summarize } from './summary.js';

/** Something that a worker must build because of an event in the log. */
export interface OwedWork {
  /** The name of a projection. */
  readonly kind: string;
  readonly matchId: string;
  /** The event that calls for it, or `WHOLE_MATCH`. */
  readonly seq: number;
}

export const WHOLE_MATCH = 0;

/** The log is read in pages of this many events, so that no one step holds up the database or an event loop. */
export const LOG_PAGE = 200;

const ROUTINE = [
  'StockTurned',
  'StockRecycled',
  'CardPlayed',
  'CardMoved',
  'RaceLost',
  'VoteCast',
  'StocksReset',
] as const;
export type RoutineEventType = (typeof ROUTINE)[number];

/** Whether an event leaves the summary, and everyone's place and presence, as they were. Its commit writes nothing else. */
export const isRoutine = ({ type }: MatchEvent): boolean => (ROUTINE as readonly string[]).includes(type);

/** The work that one event calls for. */
export type OwedFor = (matchId: string, event: MatchEvent) => OwedWork[];

/** A place that needs a house bot or a stand-in. */
export interface BotPlace {
  readonly matchId: string;
  readonly playerId: string;
}

/** What a match's own row holds of its state. */
export interface SummaryRow {
  readonly summary: LogSummary;
  /** From when the match needs an owner even if nobody asks for it; null for never. */
  readonly wakeAt: number | null;
  /** The accounts that have a place, or held one after the lobby. */
  readonly playerIds: readonly string[];
  /** The others whom its log names: they had a place in the lobby, or one that was only reserved. */
  readonly formerIds: readonly string[];
  /** The accounts that are present. */
  readonly presentIds: readonly string[];
  /** Those for whom a place is waiting, or still was at the end. */
  readonly awaitedIds: readonly string[];
}

export function summaryRowOf(state: State): SummaryRow {
  const { view, participation } = state;
  const players = playersOf(view);
  const ids = [...players, ...participation.participants].flatMap(({ id, bot }) =>
    id !== null && bot === null ? [id] : [],
  );
  // Should the owner die, someone has to record that those present no longer are.
  const needsOwner = isRunning(view) || players.some(({ present }) => present);
  return {
    summary: summarize(state),
    wakeAt: isOver(view) ? null : needsOwner ? 0 : nextDeadline(state),
    playerIds: [...new Set(ids)],
    formerIds: state.record.named.filter((id) => !ids.includes(id)),
    presentIds: isOver(view)
      ? []
      : players.flatMap(({ id, present, bot }) => (id !== null && present && bot === null ? [id] : [])),
    awaitedIds: awaitedIn(state),
  };
}

/** One match's share of a commit. All of it is written, or none. */
export interface Append {
  readonly matchId: string;
  /** The owner's epoch, from its claim. A later claim makes this append fail. */
  readonly epoch: number;
  /** At least one, following the head of the log. */
  readonly events: readonly MatchEvent[];
  readonly owed: readonly OwedWork[];
  /** Null when the events are only moves, which do not change it. */
  readonly summaryRow: SummaryRow | null;
}

/** A match that is now the claimant's to change. */
export interface Claimed {
  readonly epoch: number;
  /** The head of its log. */
  readonly seq: number;
  readonly rematchId: string | null;
}

/** Another gateway, which holds the lease on a match. */
export interface Owner {
  readonly url: string;
  /** Proves to that gateway that a request was passed on by a peer. */
  readonly secret: string;
}

/** A match's log is damaged, or is in a newer release's format. Trying again soon will not help. */
export class UnreadableLog extends Error {
  constructor(cause: unknown) {
    super("The match's log cannot be read", { cause });
  }
}
