import { expect, it } from '@jest/globals';
import { fold } from '@nertz/domain';
import { at, type Deal, scripted } from '../../../../test/analysis/script.js';
import { host, partner, seat, server, standIn, type Step } from '../../../../test/domain/scene.js';
import { pacesKept } from './pace.js';

// The Nertz Ace and the 2 under it leave seat 0 something to do throughout.
const BUSY: Deal = { nertz: '9C 2H AH', stock: '5C 5D 5H 5S 7C 7D 8C 8D 8H' };

function pacesOf(steps: Step[], { players = 'p0 p1', own = BUSY } = {}) {
  const log = scripted({ deal: [own, BUSY], players }, ...steps);
  const { seq } = log.find(({ type }) => type === 'HandDealt');
  return pacesKept(fold(log.slice(0, seq)), log.slice(seq));
}
const turnsAt = (times: number[], player = seat(0)) => times.map((time) => at(time, player.turns()));

it('times turns apart from moves, so that more turns do not make a seat faster', () => {
  const few = pacesOf([...turnsAt([400]), at(2400, seat(0).plays('AH'))]);
  const many = pacesOf([...turnsAt([400, 800, 1200]), at(3200, seat(0).plays('AH'))]);
  expect([few[0], many[0]]).toEqual(Array(2).fill({ moveMs: 2000, turnMs: 400 }));
});

it.each([
  ['a pause', [at(1000, host.pauses()), at(60_000, host.resumes())]],
  ['a vote for a reset', [at(1000, seat(0).votes()), at(20_000, seat(0).votes(false))]],
  ['a restart', [at(20_000, server.reloads()), at(20_000, seat(0).arrives()), at(20_000, seat(1).arrives())]],
])('leaves out %s', (_, steps) => {
  const [own] = pacesOf([...turnsAt([1000]), ...steps, ...turnsAt([steps.at(-1).at + 1000])]);
  expect(own.turnMs).toBe(1000);
});

it('leaves out the time in which no move could have helped', () => {
  const own = { nertz: '9C 3H 2H', stock: '5C 5D 5H' };
  const steps = [...turnsAt([100, 200]), at(9000, seat(1).plays('AH')), at(10_000, seat(0).plays('2H'))];
  expect(pacesOf(steps, { own })[0]).toEqual({ moveMs: 1000, turnMs: 1000 });
});

it("gives a seat that never had anything to do the table's pace", () => {
  const own = { nertz: '9C', stock: '5C 5D 5H' };
  expect(pacesOf(turnsAt([700, 1400], seat(1)), { own })[0]).toEqual({ moveMs: 700, turnMs: 700 });
});

it('counts the last wait only as far as it is longer than usual', () => {
  const until = (end: number) => pacesOf([...turnsAt([1000, 2000]), ...turnsAt([end], seat(1))])[0].turnMs;
  expect([until(2900), until(9000)]).toEqual([1000, 4000]);
});

it("counts partners together, and a stand-in's moves and the wait for it as the seat's", () => {
  const shared = pacesOf([...turnsAt([500]), ...turnsAt([1000], partner(0))], { players: 'p0+q0 p1' });
  const left = pacesOf([at(0, seat(0).leaves()), ...turnsAt([5000, 6000], standIn(0))]);
  expect([shared[0].turnMs, left[0].turnMs]).toEqual([500, 3000]);
});
