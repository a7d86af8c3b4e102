import { ORIGINS } from '../origin.js';
import { attendeesOf } from '../places.js';
import type { State } from '../state.js';
import { isOver, type View } from '../view.js';
import type { Draft } from './draft.js';
import { deal, endForTime, endMatch, reset, settleHand } from './hand.js';
import { everyoneSeated } from './seating.js';
import { mayDeal, startMatch } from './settle.js';

/** Each status has at most one timer of its own. */
function statusDeadline(state: State): number {
  const { view, hand, actedAt } = state;
  switch (view.status) {
    case 'playing':
      return hand.quietSince + (view.rules.idleResetMs ?? Infinity);
    case 'between':
      return mayDeal(state) ? hand.quietSince + (view.rules.nextHandMs ?? Infinity) : Infinity;
    case 'lobby':
    case 'paused': {
      const attended = attendeesOf(view).some(({ present }) => present);
      const abandonAt = attended ? Infinity : ORIGINS[view.origin.kind].abandonAt(actedAt, view.origin);
      return view.status === 'lobby' ? (view.dealsAt ?? abandonAt) : abandonAt;
    }
    case 'finished':
    case 'abandoned':
      return Infinity;
  }
}

const timeLimit = (view: View): number => (isOver(view) ? Infinity : (view.endsAt ?? Infinity));

/** The stamp at which the match next changes without any input; Infinity if it never does. */
export function nextDeadline(state: State): number {
  let deadline = Math.min(statusDeadline(state), timeLimit(state.view));
  for (const { dueAt } of state.attendance.standInsDue) deadline = Math.min(deadline, dueAt);
  return deadline;
}

export function meetDeadline(draft: Draft): void {
  if (timeLimit(draft.view) <= draft.stamp) return endForTime(draft);
  if (statusDeadline(draft.state) > draft.stamp) return;
  if (draft.view.status === 'playing') {
    reset(draft, 'idle');
    settleHand(draft);
  } else if (draft.view.status === 'between') deal(draft);
  else if (draft.view.status === 'lobby' && draft.view.dealsAt !== null)
    startMatch(draft, everyoneSeated(draft.view));
  else endMatch(draft, 'abandoned');
}
