import { type Attendance, evolveAttendance, initialAttendance } from './attendance.js';
import type { EventOf, MatchEvent } from './events.js';
import { evolveView, initialView } from './evolve-view.js';
import { evolveHandBook, type HandBook, newHandBook } from './hand-book.js';
import { evolvePiles, type HiddenPiles } from './hidden-piles.js';
import { toLive } from './live.js';
import { evolveRecord, type MatchRecord, newRecord } from './match-record.js';
import { evolveMoveCounts, type MoveCount } from './move-counts.js';
import { evolveParticipation, NO_PARTICIPATION, type Participation } from './participants.js';
import { upgradeEvent } from './upgrade.js';
import type { View } from './view.js';

/** A whole match, secrets included. Only `view` may be shown to anyone. */
export interface State {
  readonly view: View;
  readonly piles: readonly HiddenPiles[];
  readonly hand: HandBook;
  readonly attendance: Attendance;
  readonly record: MatchRecord;
  readonly participation: Participation;
  readonly moveCounts: readonly MoveCount[];
  /** The two times of the latest event. */
  readonly at: number;
  readonly actedAt: number;
}

export function initialState(created: EventOf<'MatchCreated'>): State {
  const event = upgradeEvent(created);
  const view = initialView(event);
  return {
    view,
    piles: [],
    hand: newHandBook(event.seq, event.actedAt),
    attendance: initialAttendance(view),
    record: newRecord(event),
    participation: NO_PARTICIPATION,
    moveCounts: [],
    at: event.at,
    actedAt: event.actedAt,
  };
}

/** The state after one more event. It never judges the event: what the log holds has happened. */
export const evolve = (state: State, event: MatchEvent): State => evolveCurrent(state, upgradeEvent(event));

/** `evolve`, for an event that this release has just decided. */
export function evolveCurrent(state: State, event: MatchEvent): State {
  const view = evolveView(state.view, toLive(event));
  return {
    view,
    piles: evolvePiles(state.piles, event),
    hand: evolveHandBook(state.hand, event, view),
    attendance: evolveAttendance(state.attendance, event, state.view, view),
    record: evolveRecord(state.record, event, view),
    participation: evolveParticipation(state, event, view),
    moveCounts: evolveMoveCounts(state.moveCounts, event),
    at: event.at,
    actedAt: event.actedAt,
  };
}

/** The state after a match's stored events, from `seq` 1, whichever release stored them. */
export function fold(events: readonly MatchEvent[]): State {
  const [first] = events;
  if (first?.type !== 'MatchCreated') throw new Error('A match begins with MatchCreated');
  return events.slice(1).reduce(evolve, initialState(first));
}
