import type { EndReason, Score, View } from './view.js';

/** The hand's scores as the cards lie. */
export function scoreHand({ seats, rules }: View, caller: number | null): Score[] {
  return seats.map(({ played, nertz, total }, seat) => {
    const bonus = seat === caller ? rules.callBonus : 0;
    const points = played - rules.penaltyPerCard * nertz.count + bonus;
    return { played, left: nertz.count, bonus, points, total: total + points };
  });
}

export const totalsOf = (view: View): number[] => view.seats.map(({ total }) => total);

/** The seats with the highest total. */
export function leadersOf(view: View): number[] {
  const totals = totalsOf(view);
  const best = Math.max(...totals);
  return totals.flatMap((total, seat) => (total === best ? [seat] : []));
}

/** Why the match ends after the hand that was just scored; null if it goes on. */
export function endAfterHand(view: View): EndReason | null {
  if (leadersOf(view).length === 1 && Math.max(...totalsOf(view)) >= view.rules.targetScore) return 'target';
  return view.hand >= view.rules.maxHands ? 'maxHands' : null;
}
