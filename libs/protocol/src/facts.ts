import type { BotLevel, HandResult, Result } from '@nertz/domain';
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

/** How a match went for a player with an account, as analytics keep it. */
export interface PlayerResult
  extends Rivals, Pick<Result, 'playerId' | 'outcome' | 'rank' | 'unratedReason'> {
  readonly endedAt: number;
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

export interface SideMember {
  readonly id: string;
  readonly bot: BotLevel | null;
  /** Their losses count, and their wins do not. */
  readonly noGain?: boolean;
  readonly tooFast?: boolean;
}

/** A player, or two partners with the same outcome, as ratings see a match. */
export interface Side {
  readonly members: readonly SideMember[];
  /** Lower is better, and equal is a tie. */
  readonly rank: number;
  readonly forfeited: boolean;
  /** Sides of one seat are not each other's rivals. */
  readonly seat?: number;
  readonly atHostsSeat?: boolean;
  /** Its own ratings stay as they are. */
  readonly untouched?: boolean;
  /** Beating it counts for nothing, and losing to it counts. */
  readonly noPrize?: boolean;
  /** It inherited its total, so it counts for nobody else. */
  readonly latecomer?: boolean;
  /** It left the rated match early, and is compared with other sides by the seats' totals at that time. */
  readonly totalsAtExit?: readonly number[];
}

export interface NewSkill extends Skill {
  readonly playerId: string;
  readonly change: number;
  readonly tooFast: boolean;
}
