import type { MatchEvent } from '@nertz/domain';
import type {
  Append,
  BotSummons,
  Claimed,
  EventsMessage,
  LeftMessage,
  OwedWork,
  Owner,
  RematchMessage,
  TimingMessage,
} from '@nertz/protocol';

export interface Clock {
  /** Milliseconds since the Unix epoch. It may jump. */
  wall(): number;
  /** Milliseconds since any fixed moment. It never goes back. */
  elapsed(): number;
  /** Runs `task` later, and returns what cancels it. With 0, it runs once the input at hand has been read. */
  after(ms: number, task: () => void): () => void;
}

export interface Log {
  /** Takes a match over, which fences its former owner. Null if there is none; may reject with `UnreadableLog`. */
  claim(matchId: string): Promise<Claimed | Owner | null>;
  /** The other gateway that holds the match under a live lease, if any. */
  ownerOf(matchId: string): Promise<Owner | null>;
  release(matchId: string, epoch: number): Promise<void>;
  /** The ids of the matches that were written. If it rejects, any of them may have been. */
  commit(appends: readonly Append[]): Promise<ReadonlySet<string>>;
  read(matchId: string, afterSeq: number, lastSeq: number): Promise<MatchEvent[]>;
  /** Matches that need an owner by `now` and have no other. */
  unattended(now: number, except: readonly string[]): Promise<string[]>;
}

export interface Broadcasts {
  events: EventsMessage;
  timing: TimingMessage;
  rematch: RematchMessage;
}

/** One connection's side of one match. */
export interface Peer {
  /** The connection's name to `Outlet.broadcast`. */
  readonly id: string;
  readonly connected: boolean;
  /** Calls `answered` at most once, when the client acknowledges this very probe. */
  probe(now: number, answered: () => void): void;
  /** The table has let go of the connection. */
  left(message: LeftMessage): void;
}

/** Where tables send what they have to say. */
export interface Outlet {
  broadcast<Name extends keyof Broadcasts>(peerIds: string[], name: Name, message: Broadcasts[Name]): void;
  summon(summons: BotSummons): void;
  /** Work that has just been committed as owed. */
  owe(work: readonly OwedWork[]): void;
  committed(commit: { readonly events: number; readonly matches: number; readonly ms: number }): void;
  trouble(error: unknown, matchId?: string): void;
}

export interface Surroundings {
  readonly clock: Clock;
  readonly log: Log;
  readonly outlet: Outlet;
  /** Whether players are held to their rate of commands. */
  readonly rateLimits: boolean;
}

/** Who holds a connection: a player with an account, or a worker's bot for one place. */
export type Identity =
  | { readonly kind: 'account'; readonly playerId: string; readonly name: string }
  | { readonly kind: 'bot'; readonly playerId: string; readonly matchId: string };
