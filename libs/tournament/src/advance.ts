import { DAY_MS } from '@nertz/domain';
import type { TournamentEventBody } from './events.js';
import { seatRound } from './seating.js';
import {
  currentEntrants,
  finishedRounds,
  isEnded,
  isFinished,
  type Step,
  type TournamentState,
  withEvent,
} from './state.js';

const MINUTE_MS = 60_000;
/** Phones lock during a break, so a player who has been online within this time is still seated. */
export const SEEN_WITHIN_MS = 5 * MINUTE_MS;
const WAIT_FOR_PLAYERS_MS = 10 * MINUTE_MS;
const LONGEST_PAUSE_MS = DAY_MS;
const CANCELLED_AFTER_MS = 7 * DAY_MS;

/** What a round needs from outside. */
export interface Circumstances {
  readonly now: number;
  /** The entrants who have been online lately. */
  readonly seen: ReadonlySet<string>;
  readonly random: () => number;
  readonly newMatchId: () => string;
}

/** When the next round is due; null while one is in play, during a pause, and unless the tournament is running. */
export function nextRoundAt({
  status,
  rounds,
  pausedAt,
  idleSince,
  resumedAt,
  settings,
}: TournamentState): number | null {
  if (status !== 'running' || pausedAt !== null || !rounds.every(isFinished)) return null;
  return Math.max(idleSince + (rounds.length === 0 ? 0 : settings.breakMs), resumedAt);
}

const isPlayedOut = (state: TournamentState): boolean =>
  finishedRounds(state).length >= state.settings.rounds;
const cancelAt = ({ settings, editedAt }: TournamentState): number =>
  Math.max(settings.startsAt ?? 0, editedAt) + CANCELLED_AFTER_MS;
const startAt = (state: TournamentState): number =>
  currentEntrants(state).length < 2 ? Infinity : (state.settings.startsAt ?? Infinity);

/** From when `advance` may have something to do; Infinity if only an input can change anything. */
export function dueAt(state: TournamentState): number {
  if (isEnded(state)) return Infinity;
  if (state.status === 'open') return Math.min(startAt(state), cancelAt(state));
  if (isPlayedOut(state)) return state.idleSince;
  return state.pausedAt === null ? (nextRoundAt(state) ?? Infinity) : state.pausedAt + LONGEST_PAUSE_MS;
}

function nextEvent(
  state: TournamentState,
  { now, seen, random, newMatchId }: Circumstances,
): TournamentEventBody | null {
  if (now < dueAt(state)) return null;
  if (state.status === 'open')
    return { type: now >= startAt(state) ? 'TournamentStarted' : 'TournamentEnded' };
  if (isPlayedOut(state)) return { type: 'TournamentEnded' };
  if (state.pausedAt !== null) return { type: 'TournamentResumed' };
  const results = state.rounds.at(-1)?.flatMap((table) => table.results ?? []) ?? [];
  const finished = new Set(results.flatMap(({ playerId, part }) => (part === 'finished' ? [playerId] : [])));
  const here = currentEntrants(state).flatMap(({ playerId }) =>
    finished.has(playerId) || seen.has(playerId) ? [playerId] : [],
  );
  if (here.length < 2) return now >= dueAt(state) + WAIT_FOR_PLAYERS_MS ? { type: 'TournamentEnded' } : null;
  const earlier = state.rounds.flat().map(({ playerIds }) => playerIds);
  return {
    type: 'RoundSeated',
    tables: seatRound(here, earlier, random).map((playerIds) => ({ matchId: newMatchId(), playerIds })),
  };
}

/** Adds all that is due by now: the start, the end of a pause, the next round, or the end. */
export function advance(step: Step, circumstances: Circumstances): Step {
  const event = nextEvent(step.state, circumstances);
  return event === null ? step : advance(withEvent(step, event, circumstances.now), circumstances);
}
