import { expect, it } from '@jest/globals';
import { World } from './simulation/world.js';

const { FAULT_SEED, FAULT_SEEDS = '200' } = process.env;
const seeds = FAULT_SEED
  ? [Number(FAULT_SEED)]
  : Array.from({ length: Number(FAULT_SEEDS) }, (_, index) => index);

it('loses, repeats and reorders no acknowledged command, and ends every match, in any storm of faults', async () => {
  const failures = [];
  const met = new Set();
  for (const seed of seeds) {
    const world = new World(seed);
    const wrongs = await world.run();
    if (wrongs.length > 0) failures.push(`FAULT_SEED=${seed}: ${wrongs.join('; ')}`);
    for (const fault of Object.keys(world.faults)) met.add(fault);
    if (world.database.fencedOff > 0) met.add('fenced commit');
  }
  expect(failures).toEqual([]);
  // Eleven kinds of fault, and the fence at work.
  expect(met.size).toBeGreaterThanOrEqual(FAULT_SEED ? 1 : 12);
}, 3_600_000);

it('runs the same way for the same seed', async () => {
  const logOf = async () => {
    const world = new World(7);
    await world.run();
    return [...world.database.matches.values()].flatMap(({ events }) =>
      events.map(({ type, at }) => [type, at]),
    );
  };
  expect(await logOf()).toEqual(await logOf());
});

it('finds an acknowledged command lost once the fence is removed', async () => {
  let wrongs = [];
  for (let seed = 0; seed < 100 && !/acknowledged and is lost/.test(wrongs.join()); seed++) {
    wrongs = await new World(seed, { fenced: false }).run();
  }
  expect(wrongs).toContainEqual(expect.stringContaining('was acknowledged and is lost'));
});
