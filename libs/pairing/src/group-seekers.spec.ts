import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { groupSeekers, LONGEST_SEEK_MS } from './group-seekers.js';

const NOW = 100_000;
const LEVELS = [
  { level: 'easy', rating: 1480 },
  { level: 'medium', rating: 1880 },
  { level: 'hard', rating: 2280 },
] as const;

const queues = fc
  .array(
    fc.record({
      kind: fc.constantFrom('human', 'bot'),
      rating: fc.integer({ min: 500, max: 3000 }),
      since: fc.integer({ min: NOW - 20_000, max: NOW }),
    }),
    { maxLength: 60, size: 'max' },
  )
  .map((seekers) => seekers.map((seeker, index) => ({ ...seeker, id: `p${index}`, name: '' })));

function holds(property) {
  fc.assert(
    fc.property(queues, (queue) => {
      const groups = groupSeekers(queue, NOW, LEVELS);
      const seated = groups.flatMap(({ seekers }) => seekers);
      property({ queue, groups, seated, left: queue.filter((seeker) => !seated.includes(seeker)) });
    }),
    { numRuns: 300 },
  );
}
const ofKind = (seekers, kind) => seekers.filter((seeker) => seeker.kind === kind);
const earliest = (seekers) => Math.min(...seekers.map(({ since }) => since));

it('seats nobody twice, however many sockets they seek on, and in whatever order they are listed', () => {
  holds(({ queue, groups, seated }) => {
    expect(new Set(seated).size).toBe(seated.length);
    const again = queue.map((seeker) => ({ ...seeker, since: seeker.since + 1 }));
    expect(groupSeekers([...again, ...queue].reverse(), NOW, LEVELS)).toEqual(groups);
  });
});

it('keeps people and bots apart, and opens a short table only for somebody who has waited their fill', () => {
  holds(({ groups }) => {
    for (const { seekers } of groups) expect(ofKind(seekers, seekers[0].kind)).toEqual(seekers);
    const short = groups.filter(({ seekers }) => seekers.length !== 4).map(({ seekers }) => seekers);
    expect(
      short.filter((seekers) => seekers.length > 4 || NOW - earliest(seekers) < LONGEST_SEEK_MS),
    ).toEqual([]);
    expect(new Set(short.map(([{ kind }]) => kind)).size).toBe(short.length);
  });
});

it('leaves fewer than four of a kind, who came last and have time yet', () => {
  holds(({ seated, left }) => {
    expect(NOW - earliest(left)).toBeLessThan(LONGEST_SEEK_MS);
    for (const kind of ['human', 'bot']) {
      expect(ofKind(left, kind).length).toBeLessThan(4);
      expect(ofKind(seated, kind).filter(({ since }) => since > earliest(ofKind(left, kind)))).toEqual([]);
    }
  });
});

it('lets no two full tables overlap in rating, and opens that of the longest waiting first', () => {
  holds(({ groups }) => {
    const spans = groups
      .filter(({ seekers }) => seekers.length === 4 && seekers[0].kind === 'human')
      .map(({ seekers }) => seekers.map(({ rating }) => rating))
      .map((ratings) => [Math.min(...ratings), Math.max(...ratings)])
      .sort((one, other) => one[0] - other[0] || one[1] - other[1])
      .flat();
    expect(spans).toEqual(spans.toSorted((one, other) => one - other));
    const waits = groups.map(({ seekers }) => earliest(seekers));
    expect(waits).toEqual(waits.toSorted((one, other) => one - other));
  });
});

it.each([
  [[1000], 'easy'],
  [[1500, 2200], 'medium'],
  [[2100, 2900, 2000], 'hard'],
])('fills a table of %j with %s bots', (ratings, level) => {
  const queue = ratings.map((rating, id) => ({ id: String(id), name: '', kind: 'human', rating, since: 0 }));
  expect(groupSeekers(queue, LONGEST_SEEK_MS - 1, LEVELS)).toEqual([]);
  expect(groupSeekers(queue, LONGEST_SEEK_MS, LEVELS)).toMatchObject([{ level }]);
});
