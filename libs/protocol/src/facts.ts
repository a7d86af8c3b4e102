import type { BotLevel, HandResult } from '@nertz/domain';
import type { Counts, Reaction } from './measures.js';
import type { Skill } from './ratings.js';

/** Who sat at the other seats. */
export interface Rivals {
  /** Players' ids and house bots' levels, sorted, each once. */
  readonly opponents: readonly string[];
  readonly humanRivals: boolean;
}

/** What one player, or house bot, did in one hand. */
export interface PlayerFacts extends Rivals, Reaction {
  readonly playerId: string;
  readonly seat: number;
  readonly name: string;
  readonly kind: 'human' | 'bot';
  readonly bot: BotLevel | null;
  /** The seat's, after the hand. */
  readonly total: number;
  readonly counts: Counts;
  /** How many reaction times fell in each bucket of `REACTION_EDGES_MS`. */
  readonly reactions: readonly number[];
  /** The times themselves, in the order of play. */
  readonly reactionsMs: readonly number[];
}

export interface HandFacts {
  readonly hand: number;
  readonly reason: HandResult['reason'];
  readonly endedAt: number;
  /** Without countdowns and pauses. */
  readonly playMs: number;
  /** For each seat, the size of its Nertz pile at the start and after each change, by time of play. */
  readonly nertzPiles: readonly (readonly { readonly ms: number; readonly count: number }[])[];
  readonly players: readonly PlayerFacts[];
}

/** How a match went for a player with an account who was dealt into it. */
export interface PlayerResult extends Rivals {
  readonly playerId: string;
  readonly endedAt: number;
  readonly rank: number;
  readonly won: boolean;
  /** The opponents whom the player finished above, and below. */
  readonly aheadOf: readonly string[];
  readonly behind: readonly string[];
}

/** Counts summed over some of a player's matches. */
export interface Sums extends Counts {
  readonly matches: number;
  readonly wins: number;
  readonly hands: number;
  readonly reactions: readonly number[];
}

/** A player, or two partners, as ratings see the outcome of a match. */
export interface Side {
  readonly members: readonly { readonly id: string; readonly bot: BotLevel | null }[];
  /** Lower is better, and equal is a tie. */
  readonly rank: number;
  readonly forfeited: boolean;
}

export interface NewSkill extends Skill {
  readonly playerId: string;
  readonly change: number;
}
