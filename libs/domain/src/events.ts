import type { Card, Face } from './cards.js';
import type { DealtLayout } from './deal.js';
import type { Origin } from './origin.js';
import type { BotLevel, Preset, Rules } from './rules.js';
import type { EndReason, HandResult, LayoutView, MatchDetails, Occupant, Seating } from './view.js';

/** The version of stored events and replays. */
export const FORMAT_VERSION = 1;

export interface Stamped {
  readonly seq: number;
  /** When the event took effect. */
  readonly at: number;
  /** The stamp that ordered it. Rules see only this. */
  readonly actedAt: number;
}

export interface PlayerRef {
  readonly seat: number;
  readonly playerId: string;
}

/** The command behind an event. */
export interface Cause extends PlayerRef {
  readonly commandId: string;
  readonly receivedAt: number;
  /** A stand-in made it for the player. */
  readonly standIn?: true;
}

/** What settles a disputed race. */
export interface RaceTiming {
  /** The client's own `at`, if it sent one. */
  readonly claimedAt: number | null;
  readonly rttMs: number | null;
  readonly allowanceMs: number;
}

export interface CardTaken {
  readonly card: Card;
  readonly as?: Face;
  readonly from: 'nertz' | 'waste' | 'work';
  readonly fromPile?: number;
  /** The card that this uncovers on the Nertz pile or waste. */
  readonly revealed?: Card;
}

export interface Played extends CardTaken {
  readonly type: 'CardPlayed';
  readonly foundation: number;
  /** The foundation that the command asked for. */
  readonly preferred?: number;
}

export interface Moved extends CardTaken {
  readonly type: 'CardMoved';
  readonly pile: number;
  readonly under?: true;
}

export interface Turned {
  readonly type: 'StockTurned';
  readonly count: number;
  /** Null only in a client's prediction. */
  readonly top: Card | null;
}

/** A change to one layout, before it is known who made it and when. */
export type Move = Played | Moved | Turned | { readonly type: 'StockRecycled' };

export interface RaceLost {
  readonly type: 'RaceLost';
  readonly card: Card;
  readonly as?: Face;
  readonly preferred?: number;
  readonly winnerSeq: number;
  readonly marginMs: number;
}

export interface MatchSetup extends MatchDetails {
  readonly matchId: string;
  readonly hostId: string;
  readonly preset: Preset;
  readonly rules: Rules;
  readonly seats: readonly Seating[];
  /** The host chose the seed. */
  readonly seeded: boolean;
}

interface Created extends MatchSetup {
  readonly type: 'MatchCreated';
  readonly origin: Origin;
  /** The edition of the rules that the match is played under. */
  readonly edition: number;
  readonly commitment: string;
}

interface Dealt<Layout> {
  readonly type: 'HandDealt';
  readonly hand: number;
  readonly startsAt: number;
  readonly layouts: readonly Layout[];
}

interface Ended {
  readonly type: 'MatchEnded';
  readonly reason: EndReason;
  readonly winners: readonly number[];
  readonly totals: readonly number[];
}

export type ResetReason = 'stuck' | 'agreed' | 'idle';
export type LeaveReason = 'left' | 'dropped' | 'idle' | 'reload';

type CommandBody =
  | (Cause & Exclude<Move, Played>)
  | (Cause & RaceTiming & (Played | RaceLost | { readonly type: 'NertzCalled' }))
  | (Cause & { readonly type: 'VoteCast'; readonly reset: boolean })
  | (Cause & { readonly type: 'PlayerReady' })
  | (Cause & { readonly type: 'PlayerUnready' })
  | (Cause & { readonly type: 'EndOffered'; readonly end: boolean })
  | (Cause & { readonly type: 'PlayerResigned' });

type PlaceBody =
  | (PlayerRef & { readonly type: 'SeatTaken'; readonly place: number; readonly player: Occupant })
  | (PlayerRef & { readonly type: 'PlaceDeclined' })
  | (PlayerRef & { readonly type: 'PlayerArrived' })
  | (PlayerRef & { readonly type: 'PlayerLeft'; readonly reason: LeaveReason })
  | (PlayerRef & { readonly type: 'PlayerRenamed'; readonly name: string })
  | (PlayerRef & { readonly type: 'StandInStarted'; readonly level: BotLevel })
  | (PlayerRef & { readonly type: 'StandInEnded' });

type TableBody =
  | (MatchDetails & { readonly type: 'MatchEdited' })
  | { readonly type: 'RulesChanged'; readonly preset: Preset; readonly rules: Rules }
  | { readonly type: 'SeatsChanged'; readonly seats: readonly Seating[] }
  | { readonly type: 'MatchStarted'; readonly rules: Rules; readonly seats: readonly Seating[] }
  | { readonly type: 'MatchPaused'; readonly by: 'host' | 'empty' }
  /** `startsAt` ends the countdown; it is null between hands. `by` is a player who ended the host's pause. */
  | { readonly type: 'MatchResumed'; readonly startsAt: number | null; readonly by?: string }
  /** A server took up the match from its log; timers count from here. */
  | { readonly type: 'MatchReloaded' }
  | { readonly type: 'StocksReset'; readonly reason: ResetReason }
  | (HandResult & { readonly type: 'HandEnded' });

type PublicBody = CommandBody | PlaceBody | TableBody;
type Secret = { readonly seed: string };
/** The cards of a match that plays an earlier deal again. */
type GivenDeal = { readonly deal?: readonly DealtLayout[] };

export type EventBody = PublicBody | (Created & Secret & GivenDeal) | Dealt<DealtLayout> | (Ended & Secret);

/** An event as the log and a replay hold it. */
export type MatchEvent = Stamped & EventBody;
/** An event as clients receive it during play: without face-down cards and the seed. */
export type LiveEvent = Stamped & (PublicBody | Created | Dealt<LayoutView> | Ended);
/** An event that a player's command caused. */
export type CommandEvent = Stamped & CommandBody;

export type EventType = MatchEvent['type'];
export type EventOf<Type extends EventType, Event = MatchEvent> = Extract<Event, { readonly type: Type }>;
