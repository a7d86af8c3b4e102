import {
  type CommandEvent,
  type Input,
  isCommandEvent,
  Link,
  type MatchEvent,
  nextDeadline,
  RULE_RANGES,
  stampOf,
  type State,
} from '@nertz/domain';

function leastAllowance(rttMs: number | null, maxLagMs: number): number {
  const steady = new Link();
  if (rttMs !== null) steady.record(rttMs);
  return steady.allowance(maxLagMs);
}

function stampFault(event: CommandEvent, { view }: State): string | null {
  const { actedAt, receivedAt, at } = event;
  if (receivedAt > at) return 'It took effect before it was received.';
  if (actedAt > receivedAt) return 'It is stamped after it was received.';
  // In the lobby, the rules may have changed while the command waited.
  const maxLagMs = view.status === 'lobby' ? RULE_RANGES.maxLagMs[1] : view.rules.maxLagMs;
  if (receivedAt - actedAt > maxLagMs) {
    return `It is stamped ${receivedAt - actedAt} ms before it was received, and maxLagMs is ${maxLagMs}.`;
  }
  if (!('allowanceMs' in event)) return null;
  const { rttMs, allowanceMs } = event;
  const most = rttMs === null ? 0 : maxLagMs;
  if ((rttMs ?? 0) < 0 || allowanceMs > most || allowanceMs < leastAllowance(rttMs, maxLagMs)) {
    return `An allowance of ${allowanceMs} ms does not follow from rttMs ${rttMs} and maxLagMs ${maxLagMs}.`;
  }
  // It may lie later: a refused command, which leaves no event, can have held it back.
  const early = stampOf(event, receivedAt) - actedAt;
  return early > 0 ? `It is stamped ${early} ms earlier than its claim and allowance permit.` : null;
}

/** What is wrong with an event's times, given the state before its input ran. */
export function timesFault(event: MatchEvent, state: State): string | null {
  if (event.actedAt < state.actedAt) return 'It is stamped before the event that it follows.';
  if (event.at < state.at) return 'It took effect before the event that it follows.';
  if (event.at < event.actedAt) return 'It took effect before its stamp.';
  return isCommandEvent(event) ? stampFault(event, state) : null;
}

/** A timer runs at its very deadline, and nothing overtakes it. Only time without a server excuses a delay. */
export function timerFault(input: Input, event: MatchEvent, state: State): string | null {
  const lateMs = event.actedAt - Math.max(nextDeadline(state), state.actedAt);
  const waiting = state.view.status === 'lobby' || state.view.status === 'paused';
  if (lateMs <= 0 || input.type === 'reload' || (waiting && input.type === 'deadline')) return null;
  return `A timer ran out ${lateMs} ms before it, and had no effect then.`;
}
