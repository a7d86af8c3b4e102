import type { Command } from './commands.js';
import type { RaceTiming } from './events.js';
import type { BotLevel, Preset, Rules } from './rules.js';
import type { MatchDetails } from './view.js';

/** A player with an account: a person, or a user's own program. */
export interface Account {
  readonly id: string;
  readonly name: string;
  readonly kind: 'human' | 'bot';
}

export type PlacePlan =
  | { readonly kind: 'open' }
  | { readonly kind: 'bot'; readonly level: BotLevel; readonly paceMs?: number }
  | { readonly kind: 'player'; readonly account: Account };

/** A seat as the host asks for it. */
export interface SeatPlan {
  readonly places: readonly PlacePlan[];
  readonly nertzPileSize?: number | null;
}

export interface MatchChanges extends Partial<MatchDetails> {
  /** Starts again from this preset; without it, `rules` overrides the current rules. */
  readonly preset?: Preset;
  readonly rules?: Partial<Rules>;
  readonly seats?: readonly SeatPlan[];
}

export interface CommandInput extends RaceTiming {
  readonly type: 'command';
  readonly playerId: string;
  readonly standIn: boolean;
  readonly commandId: string;
  /** The hand that the sender was looking at. */
  readonly hand: number;
  readonly command: Command;
  readonly receivedAt: number;
}

export type HostControl =
  | { readonly type: 'edit'; readonly changes: MatchChanges }
  /** Replaces a seat, adds one after the last or, with a null plan, removes one. */
  | { readonly type: 'setSeat'; readonly seat: number; readonly plan: SeatPlan | null }
  | { readonly type: 'start' | 'pause' | 'resume' | 'end' };

/** Everything but a command that can change a match. */
export type Notice =
  /** With `ifSeq`, it is refused if the seats have changed since that event. */
  | { readonly type: 'host'; readonly by: string; readonly control: HostControl; readonly ifSeq?: number }
  | { readonly type: 'sit'; readonly account: Account; readonly seat?: number }
  | { readonly type: 'decline'; readonly playerId: string }
  | { readonly type: 'arrive'; readonly playerId: string; readonly name?: string }
  | { readonly type: 'depart'; readonly playerId: string; readonly reason: 'left' | 'dropped' }
  | { readonly type: 'rename'; readonly playerId: string; readonly name: string }
  /** The operator's: these hold whatever the match's origin. */
  | { readonly type: 'stop' }
  | { readonly type: 'amend'; readonly details: Partial<MatchDetails> }
  /** The account is gone, so it gives up its place, and as host lets go of the others. */
  | { readonly type: 'expel'; readonly playerId: string; readonly erased?: boolean }
  /** A server has taken up the match from its log, so nobody is connected. */
  | { readonly type: 'reload' }
  /** The time that `nextDeadline` named has come. */
  | { readonly type: 'deadline' };

export type Input = CommandInput | Notice;

/** When an input takes effect, and the stamp that ordered it. */
export interface Moment {
  readonly at: number;
  readonly actedAt: number;
}
