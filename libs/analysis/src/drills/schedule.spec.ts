import { expect, it } from '@jest/globals';
import { DAY_MS } from '@nertz/domain';
import { isDue, nextDrills, reviewAfter } from './schedule.js';

const right = (ms = 2000) => ({ right: true, ms });
const WRONG = { right: false, ms: 10 };

it('brings a miss back at once, and then after ever longer waits', () => {
  let review = reviewAfter(null, WRONG, 500);
  expect(review).toEqual({ answers: 1, step: 0, dueAt: 500, bestMs: null });
  expect(isDue(review, 499)).toBe(true);
  const waits = [];
  for (let count = 0; count < 7; count++) {
    const now = review.dueAt;
    review = reviewAfter(review, right(), now);
    waits.push((review.dueAt - now) / DAY_MS);
    expect([isDue(review, review.dueAt - 1), isDue(review, review.dueAt)]).toEqual([false, true]);
  }
  expect(waits).toEqual([1, 3, 7, 21, 60, 180, 180]);
  expect(reviewAfter(review, WRONG, 9)).toEqual({ answers: 9, step: 0, dueAt: 9, bestMs: 2000 });
});

it('leaves a drill that is right at first sight for a week, however often it is practised early', () => {
  const first = reviewAfter(null, right(3000), 0);
  expect(first.dueAt).toBe(7 * DAY_MS);
  const early = reviewAfter(first, right(1200.4), DAY_MS);
  expect(early).toEqual({ ...first, answers: 2, bestMs: 1200 });
  expect(reviewAfter(early, { right: true, ms: null }, DAY_MS).bestMs).toBe(1200);
});

it('lists what has come back, then what is new, and simulated drills only for want of own ones', () => {
  const drill = (id: string, dueAt?: number) => ({
    id,
    source: id.startsWith('own') ? 'own' : 'simulated',
    review: dueAt === undefined ? null : { step: 1, dueAt },
  });
  const seen = [drill('own later', 300), drill('own due', 90), drill('soon', 200), drill('overdue', 10)];
  const ids = (...unseen) => nextDrills([...unseen, ...seen], 100).map(({ id }) => id);
  expect(ids(drill('new'), drill('own new'))).toEqual(['overdue', 'own due', 'own new', 'soon', 'own later']);
  expect(ids(drill('new'))).toEqual(['overdue', 'own due', 'new', 'soon', 'own later']);
  expect(ids({ ...drill('missed'), review: { step: 0, dueAt: 100 } })[0]).toBe('missed');
  expect(ids(...Array(20).fill(drill('new')))).toHaveLength(10);
});
