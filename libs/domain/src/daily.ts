import { closingOf } from './days.js';
import type { Origin } from './origin.js';
import { type Result, STOPPED_TOO_OFTEN, UNRATED_BY_OPERATOR } from './results.js';
import { RULE_RANGES, type Rules } from './rules.js';
import { isOver, type Status } from './view.js';

export const DAILY_HANDS = 3;
export const DAILY_BOTS = 3;

/** No three hands reach the target, so all are played. Nobody plays for a player who is away. */
export const DAILY_RULES: Partial<Rules> = {
  maxHands: DAILY_HANDS,
  targetScore: RULE_RANGES.targetScore[1],
  standIn: 'none',
};

/** The day whose deal a match plays; null for any other match. */
export const dailyDateOf = ({ origin }: { readonly origin: Origin }): string | null =>
  origin.kind === 'daily' ? (origin.id ?? null) : null;

/** How an attempt stands. The last four saw all three hands through before the day closed, and so keep a streak. */
export const ATTEMPT_STATUSES = [
  'unfinished',
  'gave_up',
  'late',
  'stopped_too_often',
  'too_fast',
  'unrated',
  'ranked',
] as const;
export type AttemptStatus = (typeof ATTEMPT_STATUSES)[number];

export interface Attempt {
  readonly status: Status;
  readonly handsPlayed: number;
  readonly endedAt: number | null;
  /** The only row is the player's. There is none if the attempt ended before its first deal. */
  readonly results: readonly Result[];
}

export function attemptStatus(attempt: Attempt, date: string): AttemptStatus {
  if (!isOver(attempt)) return 'unfinished';
  if ((attempt.endedAt ?? 0) >= closingOf(date)) return 'late';
  const [result] = attempt.results;
  if (result === undefined || attempt.handsPlayed < DAILY_HANDS) return 'gave_up';
  if (result.unratedReason === STOPPED_TOO_OFTEN) return 'stopped_too_often';
  if (result.unratedReason === UNRATED_BY_OPERATOR) return 'unrated';
  return result.tooFast ? 'too_fast' : 'ranked';
}

export const keepsStreak = (status: AttemptStatus): boolean =>
  status === 'ranked' || status === 'too_fast' || status === 'stopped_too_often' || status === 'unrated';

/** A lead as a whole number. Equal leads that come from other totals may differ in their last bit, and must still tie. */
export const leadInThirds = (lead: number): number => Math.round(lead * DAILY_BOTS) + 0;
