import type { Result, View } from '@nertz/domain';
import { signed } from '../charts/format.js';

const LOWEST = 'the lowest of 0, your own score and that of anybody who finishes it';

export const GIVEN_UP = `You give up this round, and get ${LOWEST}.`;

export const LEFT_TABLE = `If you leave, a bot plays your cards until you return. If it makes more moves than you, you give up the round, and get ${LOWEST}.`;

/** What it means for the round if the organiser, who may sit at `seat`, ends one of its tables. */
export function endedTableWords({ hand, result }: View, seat: number | null): string {
  if (hand <= 1 && result === null)
    return 'No hand is finished, so everybody at this table scores as if they had missed the round.';
  const forOthers = 'The finished hands give this table its scores for the round.';
  return seat === null ? forOthers : `${forOthers} ${GIVEN_UP}`;
}

/** What a tournament's table has earned one of its players. */
export function roundLine({ outcome, lead }: Result): string {
  const finished = outcome === 'won' || outcome === 'lost';
  return finished
    ? `Your score for the round is ${signed(lead)}: your total, less the average of the others’.`
    : `You did not finish the round, so you get ${LOWEST}.`;
}
