import { expect, it } from '@jest/globals';
import { account, Rig } from './rig.js';

/** Tables whose players are 20 ms away, so that each move waits 10 ms after it arrives. */
async function dealtTables(rig: Rig, count: number) {
  const players = [];
  for (let index = 0; index < count; index++) {
    await rig.create(`match-${index}`, [account('ada'), account('bo')], { idleResetMs: null });
    const pair = [];
    for (const id of ['ada', 'bo']) pair.push(await rig.join(`match-${index}`, id, { rttMs: 20 }));
    for (const player of pair) player.send({ type: 'ready' });
    players.push(pair[0]);
  }
  await rig.clock.advance(1000);
  return players;
}

/** Each table makes one move, a millisecond after the last. Gives how long each waited, and when they ran. */
async function moveInTurn(count: number) {
  const rig = new Rig();
  const players = await dealtTables(rig, count);
  for (const player of players) {
    player.send({ type: 'turn' });
    await rig.clock.advance(1);
  }
  await rig.clock.advance(100);
  const turns = players.flatMap(({ table }) => rig.logged('StockTurned', table.matchId));
  expect(turns).toHaveLength(count);
  return {
    waits: turns.map(({ at, receivedAt }) => at - receivedAt),
    times: new Set(turns.map(({ at }) => at)),
  };
}

it('runs the moves of a few tables as soon as they are due', async () => {
  expect((await moveInTurn(5)).waits).toEqual(Array(5).fill(10));
});

it('runs the moves of many tables together, never early and at most one tick late', async () => {
  const { waits, times } = await moveInTurn(180);
  expect([Math.min(...waits), Math.max(...waits)]).toEqual([10, 24]);
  expect(times.size).toBeLessThanOrEqual(180 / 15 + 1);
});

it('orders a near and a far player by who acted first, though both fall in one tick', async () => {
  const rig = new Rig();
  await dealtTables(rig, 180);
  await rig.create('match', [account('ada'), account('bo')], { idleResetMs: null });
  const [near, far] = [
    await rig.join('match', 'ada', { rttMs: 20 }),
    await rig.join('match', 'bo', { rttMs: 200 }),
  ];
  for (const player of [near, far]) player.send({ type: 'ready' });
  await rig.clock.advance(2000);
  const farLeads = [1, -1, 2, -2, 7, -7];
  for (const leadMs of farLeads) {
    near.send({ type: 'turn' });
    await rig.clock.advance(200 - 20 - leadMs);
    far.send({ type: 'turn' });
    await rig.clock.advance(301);
  }
  expect(rig.logged('StockTurned').map(({ playerId }) => playerId)).toEqual(
    farLeads.flatMap((leadMs) => (leadMs > 0 ? ['bo', 'ada'] : ['ada', 'bo'])),
  );
});
