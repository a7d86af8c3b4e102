import type { EventType, LeaveReason, MatchEvent } from './events.js';
import { isVacant, placeOf } from './places.js';
import { unratedReason } from './rated.js';
import { type BotLevel, GRACE_MS } from './rules.js';
import { totalsOf } from './scoring.js';
import type { State } from './state.js';
import type { View } from './view.js';
import { stalledFrom } from './waits.js';

export interface Absence {
  readonly since: number;
  readonly reason: LeaveReason;
  /** What was holding the match up when it began. */
  readonly during: 'pause' | 'wait' | null;
}

/** Someone who has held a place after the lobby, house bots included. */
export interface Participant {
  readonly id: string;
  readonly kind: 'human' | 'bot';
  readonly bot: BotLevel | null;
  readonly seat: number;
  /** The first and the latest hand that they were dealt; null if there was none. */
  readonly dealt: readonly [first: number, last: number] | null;
  /** The first hand in play at which they were present. */
  readonly firstPresent: number | null;
  /** Somebody else has played hands for their total. */
  readonly latecomer: boolean;
  readonly absence: Absence | null;
  readonly resigned: boolean;
  /** They left or resigned from a match that somebody else had stalled, and have not come back. */
  readonly excused: boolean;
  /** How things stood when the place went to someone else. */
  readonly replaced: {
    readonly hand: number;
    readonly totals: readonly number[];
    readonly blameless: boolean;
  } | null;
  readonly stops: Stops;
}

/** How often play was stopped, by a pause or by the last player dropping out. */
export interface Stops {
  readonly inThisHand: number;
  readonly mostInAHand: number;
}

export interface Participation {
  readonly participants: readonly Participant[];
  /** Whoever caused them. */
  readonly stops: Stops;
  /** The match ended during the host's pause. */
  readonly endedInPause: boolean;
  /** The totals when the host's handicap or pace made a rated match unrated; null if none has. */
  readonly totalsWhenUnrated: readonly number[] | null;
}

const NO_STOPS: Stops = { inThisHand: 0, mostInAHand: 0 };
export const NO_PARTICIPATION: Participation = {
  participants: [],
  stops: NO_STOPS,
  endedInPause: false,
  totalsWhenUnrated: null,
};

function countStops({ inThisHand, mostInAHand }: Stops, event: MatchEvent, stopped: boolean): Stops {
  const count = event.type === 'HandDealt' ? 0 : inThisHand + Number(stopped);
  return { inThisHand: count, mostInAHand: Math.max(mostInAHand, count) };
}

function newcomers(known: readonly Participant[], view: View): Participant[] {
  return view.seats.flatMap(({ players }, seat) =>
    players.flatMap((player): Participant[] => {
      const { id, kind, bot } = player;
      if (id === null || kind === 'open' || isVacant(player) || known.some((one) => one.id === id)) return [];
      const record = { dealt: null, firstPresent: null, absence: null, replaced: null, stops: NO_STOPS };
      return [
        { id, kind, bot, seat, latecomer: known.length > 0, resigned: false, excused: false, ...record },
      ];
    }),
  );
}

/** The host and their partner answer for what the host does. Someone who took the seat after the host left it does not. */
export const isAtHostsSeat = (one: Participant, all: readonly Participant[], hostId: string): boolean =>
  all.some(
    ({ id, seat, replaced }) =>
      id === hostId && seat === one.seat && (one.id === id || !one.latecomer || replaced === null),
  );

/** Somebody else has held the match up for two minutes, or nobody has got anywhere for as long while this player asked for a reset. */
function mayResignFreely(playerId: string, { view, hand }: State, at: number, causedWait: boolean): boolean {
  const countingDown =
    view.status === 'playing' && at < (view.startsAt ?? 0) && view.waits.heldUpMs >= GRACE_MS;
  if (!causedWait && (at >= stalledFrom(view) || countingDown)) return true;
  return (
    view.status === 'playing' &&
    placeOf(view, playerId)?.player.vote === true &&
    at - hand.quietSince >= GRACE_MS
  );
}

function withOwnEvent(one: Participant, event: MatchEvent, before: State, causedWait: boolean): Participant {
  if (!('playerId' in event) || event.playerId !== one.id || one.replaced !== null) return one;
  const { pausedBy, waits } = before.view;
  switch (event.type) {
    case 'PlayerArrived':
      return { ...one, absence: null, excused: false };
    case 'PlayerLeft': {
      const during = pausedBy === 'host' ? 'pause' : waits.heldUpSince === null ? null : 'wait';
      return { ...one, absence: { since: event.actedAt, reason: event.reason, during } };
    }
    case 'PlayerResigned':
      return { ...one, resigned: true, excused: mayResignFreely(one.id, before, event.actedAt, causedWait) };
    default:
      return one;
  }
}

function withPlace(one: Participant, event: MatchEvent, view: View): Participant {
  const place = placeOf(view, one.id);
  // Coming back to another seat would be a way to swap totals.
  if (place?.seat !== one.seat || place.player.reserved) {
    if (one.replaced !== null) return one;
    const { reason, since = 0, during } = one.absence ?? {};
    const dropped = (reason === 'dropped' || reason === 'reload') && event.actedAt - since <= GRACE_MS;
    const blameless = (dropped || Boolean(during)) && !one.resigned && one.id !== view.hostId;
    return { ...one, replaced: { hand: view.hand, totals: totalsOf(view), blameless } };
  }
  return {
    ...one,
    dealt: event.type === 'HandDealt' ? [one.dealt?.[0] ?? view.hand, view.hand] : one.dealt,
    firstPresent: one.firstPresent ?? (view.status === 'playing' && place.player.present ? view.hand : null),
    latecomer: one.latecomer || (one.replaced !== null && one.replaced.hand < view.hand),
    replaced: null,
  };
}

function totalsWhenUnrated(before: State, event: MatchEvent, view: View): readonly number[] | null {
  const known = before.participation.totalsWhenUnrated;
  if (event.type !== 'SeatsChanged' || before.record.edition < 2) return known;
  if (unratedReason({ ...before, view }) === null) return null;
  return unratedReason(before) === null ? totalsOf(view) : known;
}

const MOVES: readonly EventType[] = ['StockTurned', 'CardPlayed', 'CardMoved', 'StockRecycled', 'RaceLost'];

export function evolveParticipation(before: State, event: MatchEvent, after: View): Participation {
  if (after.hand === 0 || MOVES.includes(event.type)) return before.participation;
  const { participants: known, stops } = before.participation;
  const all = [...known, ...newcomers(known, after)];
  const pausedBy = event.type === 'MatchPaused' && before.view.status === 'playing' ? event.by : null;
  const droppedOut = ({ absence }: Participant): boolean =>
    pausedBy === 'empty' && absence?.since === event.actedAt && absence.reason !== 'reload';
  const isStalled = event.actedAt >= stalledFrom(before.view);
  const participants = all.map((one) => {
    const atHostsSeat = isAtHostsSeat(one, all, after.hostId);
    const causedWait = atHostsSeat && before.view.pausedBy !== 'empty';
    const excused = one.excused || (isStalled && !causedWait && Boolean(one.absence?.during));
    const stopped = pausedBy === 'host' ? atHostsSeat : droppedOut(one);
    const counted = { ...one, excused, stops: countStops(one.stops, event, stopped) };
    return withPlace(withOwnEvent(counted, event, before, causedWait), event, after);
  });
  return {
    participants,
    stops: countStops(stops, event, pausedBy === 'host' || all.some(droppedOut)),
    endedInPause: event.type === 'MatchEnded' && before.view.pausedBy === 'host',
    totalsWhenUnrated: totalsWhenUnrated(before, event, after),
  };
}
