import { expect, it } from '@jest/globals';
import { ReportOrders } from './report-orders.js';

const settled = () => new Promise(setImmediate);

it("queues another player's report behind two of a visitor's, however many the visitor has asked for", async () => {
  const queued = [];
  const orders = new ReportOrders(
    { outcomes: async () => new Map() },
    { orderReport: async ({ matchId }) => queued.push(matchId) },
    {},
  );
  for (let match = 0; match < 250; match++)
    for (const _again of [1, 2]) orders.add({ matchId: `match-${match}`, hand: 1 }, 'visitor');
  orders.add({ matchId: 'match-249', hand: 1 }, 'ada');
  await settled();
  orders.onModuleDestroy();
  expect(queued).toEqual(['match-0', 'match-1', 'match-249']);
});
