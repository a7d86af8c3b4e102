import { DAY_MS, itemAt } from '@nertz/domain';
import type { DrillReview } from '@nertz/protocol';

/** The days until a drill comes back, at each step. */
const WAITS = [0, 1, 3, 7, 21, 60, 180];
/** A drill that is right at first sight skips the short waits. */
const KNOWN_AT_ONCE = 3;
export const DRILLS_LISTED = 10;

/** Spaced repetition: a miss is due again at once, and each right answer that was due puts it further off. */
export function reviewAfter(
  before: DrillReview | null,
  { right, ms }: { readonly right: boolean; readonly ms: number | null },
  now: number,
): DrillReview {
  const times = [before?.bestMs ?? null, right ? ms : null].filter((time) => time !== null);
  const record = {
    answers: (before?.answers ?? 0) + 1,
    bestMs: times.length === 0 ? null : Math.round(Math.min(...times)),
  };
  if (right && before !== null && !isDue(before, now)) return { ...before, ...record };
  const step = right ? Math.min(before === null ? KNOWN_AT_ONCE : before.step + 1, WAITS.length - 1) : 0;
  return { ...record, step, dueAt: now + itemAt(WAITS, step) * DAY_MS };
}

/** A miss is due whatever the clock says, since another gateway's may be ahead. */
export const isDue = (review: DrillReview | null, now: number): boolean =>
  review === null || review.step === 0 || review.dueAt <= now;

interface Listed {
  readonly source: 'own' | 'simulated';
  readonly review: DrillReview | null;
}

const isMissed = ({ review }: Listed): boolean => review?.step === 0;

/**
 * What to practise next: misses, other drills that have come back, then new ones in the order given, then those that come back soonest.
 * A new simulated drill is offered only when the player has no new one of their own.
 */
export function nextDrills<Drill extends Listed>(drills: readonly Drill[], now: number): Drill[] {
  const unseen = drills.filter(({ review }) => review === null);
  const own = unseen.filter(({ source }) => source === 'own');
  const seen = drills
    .filter(({ review }) => review !== null)
    .sort(
      (one, other) =>
        Number(isMissed(other)) - Number(isMissed(one)) ||
        (one.review?.dueAt ?? 0) - (other.review?.dueAt ?? 0),
    );
  return [
    ...seen.filter(({ review }) => isDue(review, now)),
    ...(own.length > 0 ? own : unseen),
    ...seen.filter(({ review }) => !isDue(review, now)),
  ].slice(0, DRILLS_LISTED);
}
