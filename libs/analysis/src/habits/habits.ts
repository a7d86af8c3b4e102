import type { Counts, Habit } from '@nertz/protocol';

interface Candidate {
  readonly code: Habit['code'];
  readonly advice: string;
  /** The share up to which it is ordinary play. */
  readonly tolerated: number;
  /** The points a hand that a share of 1 would cost, as test/bench/habit-weights.js fits them. */
  readonly weight: number;
  /** The least `whole` that says anything. */
  readonly enough: number;
  measure(counts: Counts): readonly [part: number, whole: number];
  evidence(part: number, whole: number): string;
}

const seconds = (ms: number): number => Math.round(ms / 1000);

const CANDIDATES: readonly Candidate[] = [
  {
    code: 'nertz_pile',
    advice: 'Look at your Nertz pile first, after every move: each card left in it costs you points.',
    tolerated: 0.2,
    weight: 20,
    enough: 5,
    measure: (counts) => [counts.nertzMissed + counts.nertzDelayed, counts.nertzChances],
    evidence: (part, whole) => `You missed or delayed ${part} of ${whole} chances to move your Nertz card.`,
  },
  {
    code: 'spaces',
    advice: 'Keep empty work piles for Nertz cards.',
    tolerated: 0.1,
    weight: 15,
    enough: 5,
    measure: (counts) => [counts.spacesWasted, counts.spacesFilled],
    evidence: (part, whole) =>
      `You gave ${part} of ${whole} spaces to a waste card while a Nertz card waited.`,
  },
  {
    code: 'idle',
    advice: 'When you see no move, turn your stock at once.',
    tolerated: 0.1,
    weight: 58,
    enough: 30_000,
    measure: (counts) => [counts.idleMs, counts.playMs],
    evidence: (part, whole) => `You were idle for ${seconds(part)} of ${seconds(whole)} seconds.`,
  },
  {
    code: 'turned_past',
    advice: 'Check the waste card against the foundations before you turn again.',
    tolerated: 0.15,
    weight: 9,
    enough: 5,
    measure: (counts) => [counts.turnedPast, counts.turnedPast + counts.playedFromWaste],
    evidence: (part, whole) => `You turned past ${part} of ${whole} waste cards that fitted a foundation.`,
  },
  {
    code: 'low_cards',
    advice: 'Play Aces and 2s the moment that they show.',
    tolerated: 0.25,
    weight: 17,
    enough: 5,
    measure: (counts) => [counts.lowCardsLate, counts.lowCards],
    evidence: (part, whole) => `You left ${part} of ${whole} playable Aces and 2s waiting.`,
  },
];

/** Each candidate's share, which is what its weight is fitted to. */
export const sharesOf = (counts: Counts): Record<string, number> =>
  Object.fromEntries(
    CANDIDATES.map((candidate) => {
      const [part, whole] = candidate.measure(counts);
      return [candidate.code, part / whole];
    }),
  );

/** The habit most worth changing; null if none stands out, or there is too little play to tell. */
export function habitOf(counts: Counts): Habit | null {
  let habit: Habit | null = null;
  let worst = 0;
  for (const candidate of CANDIDATES) {
    const { code, advice, tolerated, weight, enough } = candidate;
    const [part, whole] = candidate.measure(counts);
    const harm = whole < enough ? 0 : weight * (part / whole - tolerated);
    if (harm <= worst) continue;
    worst = harm;
    habit = {
      code,
      share: Number((part / whole).toFixed(3)),
      evidence: candidate.evidence(part, whole),
      advice,
    };
  }
  return habit;
}
