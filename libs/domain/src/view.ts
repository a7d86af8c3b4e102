import type { Card, LaidCard } from './cards.js';
import type { Origin } from './origin.js';
import type { BotLevel, Preset, Rules } from './rules.js';

export const STATUSES = ['lobby', 'playing', 'between', 'paused', 'finished', 'abandoned'] as const;
export type Status = (typeof STATUSES)[number];

export type Visibility = 'public' | 'unlisted';

/** Who holds one place at a seat. An open place has no id and no name. */
export interface Occupant {
  readonly id: string | null;
  readonly name: string | null;
  readonly kind: 'human' | 'bot' | 'open';
  /** The level of a house bot; null for everyone else, a user's own bot included. */
  readonly bot: BotLevel | null;
  /** A house bot's mean time per action, where it is not the level's own. */
  readonly paceMs: number | null;
  /** The host keeps the place for this player, who has not come yet. */
  readonly reserved: boolean;
}

export interface Seating {
  /** One player, or two partners. */
  readonly players: readonly Occupant[];
  /** The seat's handicap; null where the rules decide. */
  readonly nertzPileSize: number | null;
}

export interface PlayerView extends Occupant {
  readonly present: boolean;
  readonly ready: boolean;
  readonly vote: boolean;
  /** A bot plays for this player. */
  readonly standIn: boolean;
  readonly resigned: boolean;
  /** The player offers to end the match as it stands. The offer lapses when a hand is scored. */
  readonly offersEnd: boolean;
}

/** A pile of which only the top card shows. */
export interface CoveredPile {
  readonly count: number;
  readonly top: Card | null;
}

export type WorkPile = readonly LaidCard[];

export interface LayoutView {
  readonly nertz: CoveredPile;
  readonly work: readonly WorkPile[];
  readonly stock: { readonly count: number };
  readonly waste: CoveredPile;
}

export interface SeatView extends Seating, LayoutView {
  readonly players: readonly PlayerView[];
  /** The seat's cards on the foundations in this hand. */
  readonly played: number;
  /** Points from the hands that have ended. */
  readonly total: number;
}

export interface Foundation {
  readonly closed: boolean;
  readonly cards: readonly { readonly card: LaidCard; readonly seat: number }[];
}

export interface Score {
  readonly played: number;
  readonly left: number;
  readonly bonus: number;
  readonly points: number;
  readonly total: number;
}

/**
 * Why a hand ended without a call: no reset could help the `cards`, the hand reached its greatest `length`,
 * the match's `time` ran out, or a fourth fruitless reset fell due for one of the other three reasons.
 */
export const STOP_REASONS = ['cards', 'length', 'stuck', 'agreed', 'idle', 'time'] as const;
export type StopReason = (typeof STOP_REASONS)[number];

export interface HandResult {
  readonly hand: number;
  readonly reason: 'called' | 'blocked';
  readonly caller: number | null;
  readonly scores: readonly Score[];
  /** Absent if a player called, and before edition 3. */
  readonly stoppedBy?: StopReason;
}

/** What the host may say about a match beside its rules and seats. */
export interface MatchDetails {
  readonly title: string | null;
  readonly tags: readonly string[];
  readonly visibility: Visibility;
}

export const END_REASONS = ['target', 'maxHands', 'host', 'abandoned', 'agreed', 'time', 'operator'] as const;
export type EndReason = (typeof END_REASONS)[number];

/** What decides whether the players may go on without the host. */
export interface Waits {
  readonly hostHeldPlace: boolean;
  readonly hostResigned: boolean;
  /** Null while the host is present at their place. */
  readonly hostAwaySince: number | null;
  /** False from when a player ends the host's pause until the next deal. */
  readonly hostMayPause: boolean;
  /** Since when the host's pause, an open place or absent people have held up those who are here; null if none does. */
  readonly heldUpSince: number | null;
  /** How long they held it up earlier in this hand, with the countdowns that followed. */
  readonly heldUpMs: number;
  /** Null unless the next deal is awaited. */
  readonly handEndedAt: number | null;
}

/** Everything about a match that is public, the same for players and watchers. */
export interface View extends MatchDetails {
  readonly matchId: string;
  readonly hostId: string;
  readonly origin: Origin;
  /** When the server will deal the first hand without waiting any longer; null if it never will. */
  readonly dealsAt: number | null;
  /** When the match will be ended, with the hand in play scored as it lies; null if it has no limit. */
  readonly endsAt: number | null;
  readonly seq: number;
  readonly status: Status;
  /** `empty`: nobody is at the table, and the match resumes when someone returns. */
  readonly pausedBy: 'host' | 'empty' | null;
  readonly hand: number;
  readonly startsAt: number | null;
  readonly preset: Preset;
  readonly rules: Rules;
  readonly foundations: readonly Foundation[];
  readonly seats: readonly SeatView[];
  /** How the hand on the table ended; null while it is in play. */
  readonly result: HandResult | null;
  readonly endReason: EndReason | null;
  readonly winners: readonly number[];
  readonly waits: Waits;
}

export const isOver = ({ status }: { readonly status: Status }): boolean =>
  status === 'finished' || status === 'abandoned';

/** Whether the match is under way and not paused. */
export const isRunning = ({ status }: View): boolean => status === 'playing' || status === 'between';

/** Whether the last hand is scored and the next is still to be dealt, paused or not. */
export const isBetweenHands = (view: View): boolean => view.result !== null && !isOver(view);

/** Whether a `ready` counts now: before the first deal, or before the next. */
export const awaitsReady = (view: View): boolean => view.status === 'lobby' || isBetweenHands(view);
