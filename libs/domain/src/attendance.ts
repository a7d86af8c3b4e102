import type { MatchEvent } from './events.js';
import { ORIGINS } from './origin.js';
import { placeOf, playersOf, stillPlaying } from './places.js';
import { STAND_IN_AFTER_MS } from './rules.js';
import { isBetweenHands, isRunning, type PlayerView, type View } from './view.js';

/** What the rules remember about who is at the table. */
export interface Attendance {
  /** When each absent player who has no stand-in yet gets one. Empty unless the match is running. */
  readonly standInsDue: readonly { readonly playerId: string; readonly dueAt: number }[];
  /** The humans who were present at the deal and have sent nothing since. */
  readonly silent: readonly string[];
  /** Those who are away by their own doing, for whose return no stand-in waits. */
  readonly leavers: readonly string[];
  /** Those who resigned once play had begun, even if their place has since changed hands. */
  readonly resigned: readonly string[];
  /** Those whom the host removed from the lobby, and has not given a place since. */
  readonly barred: readonly string[];
  /** The humans who have taken a place since the last hand, and have neither arrived nor got a stand-in. */
  readonly latecomers: readonly string[];
  /** Those who hold a place that is not reserved, and have neither come nor declined: a host, or whoever the server dealt in. */
  readonly notCome: readonly string[];
}

const idsOf = (view: View, test: (player: PlayerView) => boolean): string[] =>
  playersOf(view).flatMap((player) => (player.id !== null && test(player) ? [player.id] : []));

export const initialAttendance = (view: View): Attendance => ({
  standInsDue: [],
  silent: [],
  leavers: [],
  resigned: [],
  barred: [],
  latecomers: [],
  notCome: idsOf(view, ({ id }) => id === view.hostId),
});

/** The players for whom a place is waiting. */
export const awaitedIn = ({ view, attendance }: { view: View; attendance: Attendance }): string[] => [
  ...idsOf(view, ({ reserved }) => reserved),
  ...attendance.notCome,
];

function leavers(before: readonly string[], event: MatchEvent, after: View): readonly string[] {
  if (event.type === 'MatchStarted' && after.dealsAt !== null) return idsOf(after, ({ present }) => !present);
  if (event.type === 'PlayerArrived') return before.filter((id) => id !== event.playerId);
  const left = event.type === 'PlayerLeft' && (event.reason === 'left' || event.reason === 'idle');
  return left ? [...before, event.playerId] : before;
}

function standInsDue(before: Attendance, event: MatchEvent, after: View): Attendance['standInsDue'] {
  if (!isRunning(after) || after.rules.standIn === 'none') return [];
  const known = event.type === 'MatchReloaded' ? [] : before.standInsDue;
  const { standsInForBots } = ORIGINS[after.origin.kind];
  return playersOf(after).flatMap(({ id, kind, bot, present, standIn, reserved, resigned }) => {
    const getsOne = kind === 'human' || (standsInForBots && bot === null);
    if (id === null || !getsOne || present || standIn || reserved) return [];
    const wait = resigned || leavers(before.leavers, event, after).includes(id) ? 0 : STAND_IN_AFTER_MS;
    return [known.find(({ playerId }) => playerId === id) ?? { playerId: id, dueAt: event.actedAt + wait }];
  });
}

function silent(before: Attendance, event: MatchEvent, after: View): readonly string[] {
  if (event.type === 'HandDealt') return idsOf(after, ({ kind, present }) => kind === 'human' && present);
  if (before.silent.length === 0 || !('playerId' in event)) return before.silent;
  return before.silent.includes(event.playerId)
    ? before.silent.filter((id) => id !== event.playerId)
    : before.silent;
}

function barred(
  { barred: known }: Attendance,
  event: MatchEvent,
  before: View,
  after: View,
): readonly string[] {
  if (event.type !== 'SeatsChanged') return known;
  const guests = before.status === 'lobby' ? stillPlaying(before) : [];
  const ids = guests.flatMap(({ id }) => (id === null || id === before.hostId ? [] : [id]));
  return [...known, ...ids].filter((id) => placeOf(after, id) === null);
}

function latecomers(before: readonly string[], event: MatchEvent, after: View): readonly string[] {
  if (!isBetweenHands(after)) return [];
  const known = event.type === 'SeatTaken' ? [...before, event.playerId] : before;
  return known.filter((id) => {
    const player = placeOf(after, id)?.player;
    return player?.kind === 'human' && !player.present && !player.standIn;
  });
}

function notCome(known: readonly string[], event: MatchEvent, before: View, after: View): readonly string[] {
  if (event.type === 'MatchStarted')
    return idsOf(before, ({ id, reserved }) => reserved && placeOf(after, id ?? '') !== null);
  const answered = event.type === 'PlayerArrived' || event.type === 'PlaceDeclined' ? event.playerId : null;
  return known.filter((id) => id !== answered && placeOf(after, id) !== null);
}

export function evolveAttendance(
  before: Attendance,
  event: MatchEvent,
  viewBefore: View,
  after: View,
): Attendance {
  const stillSilent = silent(before, event, after);
  switch (event.type) {
    case 'StockTurned':
    case 'StockRecycled':
    case 'CardPlayed':
    case 'CardMoved':
      return stillSilent === before.silent ? before : { ...before, silent: stillSilent };
    default: {
      const resigns = event.type === 'PlayerResigned' && after.status !== 'lobby';
      return {
        standInsDue: standInsDue(before, event, after),
        silent: stillSilent,
        leavers: leavers(before.leavers, event, after),
        resigned: resigns ? [...before.resigned, event.playerId] : before.resigned,
        barred: barred(before, event, viewBefore, after),
        latecomers: latecomers(before.latecomers, event, after),
        notCome: notCome(before.notCome, event, viewBefore, after),
      };
    }
  }
}
