import type { MatchEvent } from '@nertz/domain';
import type {
  Append,
  BotPlace,
  Claimed,
  EventsMessage,
  LeftMessage,
  OwedFor,
  OwedWork,
  Owner,
  ReactionMessage,
  RematchMessage,
  TimingMessage,
} from '@nertz/protocol';
import type { Clock } from './clock.js';

export interface Log {
  /** Takes a match over, which fences its former owner. Null if there is none. */
  claim(matchId: string): Promise<Claimed | Owner | null>;
  /** The other gateway that holds the match under a live lease, if any. */
  ownerOf(matchId: string): Promise<Owner | null>;
  release(matchId: string, epoch: number): Promise<void>;
  /** The ids of the matches that were written. If it rejects, any of them may have been. */
  commit(appends: readonly Append[]): Promise<ReadonlySet<string>>;
  /** Rejects with `UnreadableLog` unless it can give all of these events, or the log is out of reach. */
  read(matchId: string, afterSeq: number, lastSeq: number): Promise<MatchEvent[]>;
  /** Matches that need an owner by `now` and have no other. */
  ownerless(now: number, except: readonly string[]): Promise<string[]>;
}

export interface Broadcasts {
  events: EventsMessage;
  timing: TimingMessage;
  rematch: RematchMessage;
  reaction: ReactionMessage;
}

/** One connection's side of one match. */
export interface Client {
  /** The connection's name to `broadcast`. */
  readonly id: string;
  readonly connected: boolean;
  /** Calls `answered` at most once, when the client acknowledges this very probe. */
  probe(now: number, answered: () => void): void;
  /** The table has let go of the connection. */
  left(message: LeftMessage): void;
}

export interface CommitStats {
  readonly events: number;
  readonly matches: number;
  readonly ms: number;
}

/** All that tables need from the process around them. */
export interface TableDependencies {
  readonly clock: Clock;
  readonly log: Log;
  /** Whether players are held to their rate of commands, and hosts to their number of bot matches. */
  readonly rateLimits: boolean;
  readonly broadcast: <Name extends keyof Broadcasts>(
    clientIds: string[],
    name: Name,
    message: Broadcasts[Name],
  ) => void;
  readonly requestBot: (place: BotPlace, botMatch: boolean) => void;
  /** Runs one short read of the log when it is the asker's turn. */
  readonly inTurn: <Result>(asker: string, read: () => Promise<Result>) => Promise<Result>;
  /** Whether the process has more to do than it keeps up with. */
  readonly isBehind: () => boolean;
  readonly owedFor: OwedFor;
  /** Hears of work that has just been committed as owed. */
  readonly onOwed: (work: readonly OwedWork[]) => void;
  readonly onCommit: (stats: CommitStats) => void;
  readonly onError: (error: unknown, matchId?: string) => void;
}

/** Who holds a connection: a player with an account, or a worker's bot for one place. */
export type Identity =
  | { readonly kind: 'account'; readonly playerId: string; readonly name: string }
  | { readonly kind: 'bot'; readonly playerId: string; readonly matchId: string };
