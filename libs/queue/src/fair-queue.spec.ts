import { expect, it } from '@jest/globals';
import { FairQueue } from './fair-queue.js';

const settled = () => new Promise(setImmediate);

it('serves askers in turn, however much one has asked for', async () => {
  const queue = new FairQueue(1);
  const served = [];
  const ask = (asker: string) => queue.run(asker, async () => served.push(asker));
  await Promise.all(['ann', 'ann', 'ann', 'ann', 'ann', 'bob', 'bob', 'cy'].map(ask));
  expect(served).toEqual(['ann', 'ann', 'bob', 'cy', 'ann', 'bob', 'ann', 'ann']);
});

it('holds all to its slots, and each asker to their own', async () => {
  const queue = new FairQueue(3, 2);
  const holders = [];
  const releases = [];
  for (const asker of ['ann', 'ann', 'ann', 'bob', 'bob'])
    void queue.take(asker).then((release) => releases.push(release) && holders.push(asker));
  await settled();
  expect(holders).toEqual(['ann', 'ann', 'bob']);
  releases[2]();
  releases[2]();
  await settled();
  expect(holders).toEqual(['ann', 'ann', 'bob', 'bob']);
  releases[0]();
  await settled();
  expect(holders.at(-1)).toBe('ann');
});

it('gives back the slot of a job that fails, and none to an asker who has given up', async () => {
  const queue = new FairQueue(1);
  const patience = new AbortController();
  const failing = queue.run('ann', () => Promise.reject(new Error('It failed')));
  const impatient = queue.take('bob', patience.signal);
  const last = queue.run('cy', async () => 'done');
  patience.abort(new Error('Too slow'));
  await expect(impatient).rejects.toThrow('Too slow');
  await expect(failing).rejects.toThrow('It failed');
  expect(await last).toBe('done');
});
