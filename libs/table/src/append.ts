import { isOver, type MatchEvent, nextDeadline, playersOf, type State, type View } from '@nertz/domain';
import { type Append, type OwedFor, summarize } from '@nertz/protocol';

export const isRunning = ({ status }: View): boolean => status === 'playing' || status === 'between';

/** Whether an event leaves the summary, and everyone's place and presence, as they were. */
export function isRoutine({ type }: MatchEvent): boolean {
  switch (type) {
    case 'StockTurned':
    case 'StockRecycled':
    case 'CardPlayed':
    case 'CardMoved':
    case 'RaceLost':
    case 'VoteCast':
    case 'StocksReset':
      return true;
    default:
      return false;
  }
}

function wakeAt(state: State): number | null {
  if (isOver(state.view)) return null;
  // Should the owner die, someone has to record that those present no longer are.
  const needsOwner = isRunning(state.view) || playersOf(state.view).some(({ present }) => present);
  return needsOwner ? 0 : nextDeadline(state);
}

/** What to write for the events that led to `state`. */
export function appendOf(
  state: State,
  epoch: number,
  events: readonly MatchEvent[],
  owedFor: OwedFor,
): Append {
  const { matchId } = state.view;
  if (events.every(isRoutine)) return { matchId, epoch, events, owed: [], summaryRow: null };
  const owed = events.flatMap((event) => owedFor(matchId, event));
  return { matchId, epoch, events, owed, summaryRow: { summary: summarize(state), wakeAt: wakeAt(state) } };
}
