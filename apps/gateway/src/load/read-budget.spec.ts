import { EventEmitter } from 'node:events';
import { setImmediate as settled } from 'node:timers/promises';
import { expect, it } from '@jest/globals';
import { ReadBudget } from './read-budget.js';

const responseTo = (remoteAddress: string) =>
  Object.assign(new EventEmitter(), {
    req: { headers: {}, socket: { remoteAddress }, app: { get: () => () => false } },
    closed: false,
  });

it('holds one whole answer for an address at a time, until its client has it or has hung up', async () => {
  const budget = new ReadBudget({ alone: true }, null);
  const responses = ['192.0.2.1', '192.0.2.1', '192.0.2.1', '192.0.2.2'].map(responseTo);
  const served = [];
  for (const [index, response] of responses.entries())
    void budget.reserveFor(response).then(() => served.push(index));
  await settled();
  expect(served).toEqual([0, 3]);
  responses[1].closed = true;
  responses[0].emit('close');
  await settled();
  expect(served).toEqual([0, 3, 1, 2]);
});
