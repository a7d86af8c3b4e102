import { decide, evolve, type Input, isOver, resultsOf, type State, totalsOf } from '@nertz/domain';
import type { Skill, Stake, Stakes } from '@nertz/protocol';
import { rateMatch } from './rate-match.js';
import { sidesOf } from './sides.js';

/** The match as if it stopped here, by nobody's doing. */
function stopped(state: State, at: number): State {
  const { view, record } = state;
  const ended = {
    type: 'MatchEnded',
    reason: 'operator',
    winners: [],
    totals: totalsOf(view),
    seed: record.seed,
  } as const;
  return evolve(state, { ...ended, seq: view.seq + 1, at, actedAt: at });
}

function stakeOf(
  before: State,
  playerId: string,
  input: Input,
  at: number,
  known: ReadonlyMap<string, Skill>,
): Stake | null {
  const { refusal, state } = decide(before, input, { at, actedAt: at });
  if (refusal !== undefined) return null;
  const goesOn = !isOver(state.view);
  // A match counts once any player has moved. One that goes on will, and so has one whose earlier hands were left out.
  const moved = { playerId, own: 1, byStandIn: 0, cards: 0, quickCards: 0, lastActedAt: null };
  const moveCounts = goesOn || state.view.hand > 1 ? [...state.moveCounts, moved] : state.moveCounts;
  const end = { ...(goesOn ? stopped(state, at) : state), moveCounts };
  const isOwn = (row: { playerId: string }): boolean => row.playerId === playerId;
  const result = resultsOf(end).find(isOwn);
  if (result === undefined) return null;
  const ratingChange = rateMatch(sidesOf(end), known).find(isOwn)?.change ?? null;
  return { outcome: result.outcome, unratedReason: result.unratedReason, ratingChange };
}

/** What resigning or ending the match would mean for a player now. `state` may lack the moves of earlier hands. */
export function stakesOf(
  state: State,
  playerId: string,
  now: number,
  known: ReadonlyMap<string, Skill>,
): Stakes {
  if (isOver(state.view)) return { resign: null, end: null };
  const at = Math.max(now, state.at);
  const timing = { receivedAt: at, claimedAt: null, rttMs: null, allowanceMs: 0 };
  const sent = { playerId, standIn: false, commandId: '', hand: state.view.hand, ...timing };
  return {
    resign: stakeOf(state, playerId, { type: 'command', command: { type: 'resign' }, ...sent }, at, known),
    end: stakeOf(state, playerId, { type: 'host', by: playerId, control: { type: 'end' } }, at, known),
  };
}
