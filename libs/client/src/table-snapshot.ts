import type { LiveEvent, View } from '@nertz/domain';
import type { ReactionMessage, Timing } from '@nertz/protocol';
import type { Closure } from './connection.js';
import type { PendingCommand } from './outbox.js';

export type ConnectionStatus = 'connected' | 'reconnecting' | 'closed';

export interface TableSnapshot {
  /** What the server has confirmed. */
  readonly view: View;
  /** `view` after the pending commands. A pile with a count and a null `top` shows a card not yet known. */
  readonly predicted: View;
  /** The commands whose effect is not in `view` yet, oldest first. */
  readonly pending: readonly PendingCommand[];
  readonly playerId: string | null;
  readonly seat: number | null;
  readonly status: ConnectionStatus;
  /** The connection is open, but the server has not answered within the `stallMs` of `join`. */
  readonly stalled: boolean;
  /** Each player's round trip, and the table's delay. */
  readonly timing: Timing;
  /** The match that was last opened to follow this one. */
  readonly rematchId: string | null;
  /** Why the table closed; null while it is open. */
  readonly closure: Closure | null;
}

export interface TableEvents {
  /** Every event once and in order, those missed while away included. `view` already holds them. */
  events: readonly LiveEvent[];
  /** The snapshot has changed. */
  change: undefined;
  /** The id of the rematch. */
  rematch: string;
  reaction: ReactionMessage;
  close: Closure;
}
