import { describe, expect, it } from '@jest/globals';
import { ABANDON_AFTER_MS } from '@nertz/domain';
import { account, BOT, Rig } from './rig.js';

describe('probes', () => {
  it('come in a burst and then every four seconds, and set the delay by the slowest link', async () => {
    const rig = new Rig();
    await rig.create('match', [account('ada'), account('bo')]);
    const near = await rig.join('match', 'ada', { rttMs: 20 });
    const far = await rig.join('match', 'bo', { rttMs: 200 });
    const watcher = await rig.join('match', null, { rttMs: 240 });
    await rig.clock.advance(3000);
    expect([near.probes, far.probes, watcher.probes]).toEqual([5, 5, 0]);
    expect(watcher.heard.findLast(({ name }) => name === 'timing')).toMatchObject({
      delayMs: 210,
      players: [
        { playerId: 'ada', rttMs: 20, allowanceMs: 30 },
        { playerId: 'bo', rttMs: 200, allowanceMs: 210 },
      ],
    });
    await rig.clock.advance(20_000);
    expect(near.probes).toBe(10);
    far.table.leave(far, 'dropped');
    expect(near.table.delayMs).toBe(30);
  });

  it('follow a lasting change of the link within ten seconds', async () => {
    const rig = new Rig();
    await rig.create('match', [account('ada'), account('bo')]);
    const ada = await rig.join('match', 'ada', { rttMs: 20 });
    await rig.clock.advance(30_000);
    ada.rttMs = 120;
    await rig.clock.advance(10_000);
    expect(ada.table.delayMs).toBeGreaterThan(120);
  });

  it('go a little early with events, to share their write', async () => {
    const rig = new Rig();
    const [ada, bo] = await rig.dealt();
    for (const [ms, probes] of [
      [2900, 1],
      [200, 2],
    ]) {
      await rig.clock.advance(ms);
      ada.send({ type: 'turn' });
      await rig.clock.advance();
      expect([ada.probes, bo.probes]).toEqual([probes, probes]);
    }
  });

  it('that go unanswered earn no allowance', async () => {
    const rig = new Rig();
    const [ada] = await rig.dealt();
    await rig.clock.advance(5000);
    ada.table.command(ada, { id: 'early', hand: 1, at: 0, command: { type: 'turn' } }, () => {});
    await rig.clock.advance();
    const [{ actedAt, receivedAt }] = rig.logged('StockTurned');
    expect(actedAt).toBe(receivedAt);
  });
});

describe('bots', () => {
  it('are requested once a human is there, and again with growing waits until they come', async () => {
    const rig = new Rig();
    await rig.create('match', [account('ada'), BOT]);
    await rig.join('match', 'ada');
    await rig.clock.advance(30_000);
    const seconds = rig.botRequests.map(({ at }) => Math.floor(at / 1000));
    expect(seconds).toEqual([0, 3, 9, 21]);
    const bot = await rig.join('match', 'bot-1', { bot: true, rttMs: 0 });
    await rig.clock.advance(30_000);
    expect(rig.botRequests).toHaveLength(4);
    bot.table.leave(bot, 'dropped');
    await rig.clock.advance(4000);
    expect(rig.botRequests).toHaveLength(5);
  });

  it('hold a place one at a time, and never one where a human is present', async () => {
    const rig = new Rig();
    await rig.create('match', [account('ada'), BOT]);
    const ada = await rig.join('match', 'ada');
    const first = await rig.join('match', 'bot-1', { bot: true });
    await rig.join('match', 'bot-1', { bot: true });
    expect(first.heard.at(-1)).toMatchObject({ name: 'left', reason: 'displaced' });
    const usurper = await rig.join('match', 'ada', { bot: true });
    expect(usurper.heard).toMatchObject([{ ok: false, code: 'not_seated' }]);
    expect(ada.heard.map(({ name }) => name)).not.toContain('left');
  });

  it('stand in after 20 s away, and are sent off when the player returns', async () => {
    const rig = new Rig();
    const [ada] = await rig.dealt();
    ada.table.leave(ada, 'dropped');
    await rig.clock.advance(19_999);
    expect(rig.botRequests).toEqual([]);
    await rig.clock.advance(1);
    expect(rig.botRequests).toMatchObject([{ playerId: 'ada' }]);
    const standIn = await rig.join('match', 'ada', { bot: true });
    standIn.send({ type: 'turn' });
    await rig.join('match', 'ada');
    expect(rig.logged('StockTurned')).toMatchObject([{ playerId: 'ada', standIn: true }]);
    expect(standIn.heard.at(-1)).toMatchObject({ name: 'left', reason: 'removed' });
  });
});

it('keeps a player who has joined again from being displaced by the slow join of a lost connection', async () => {
  const rig = new Rig();
  await rig.dealt();
  rig.log.latencyMs = 50;
  const lost = await rig.join('match', 'ada', { afterSeq: 2 });
  lost.connected = false;
  rig.log.latencyMs = 0;
  const ada = await rig.join('match', 'ada', { afterSeq: 2 });
  await rig.clock.advance(50);
  ada.send({ type: 'turn' });
  await rig.clock.advance();
  expect(ada.acks).toMatchObject([{ ok: true }]);
  expect(lost.heard).toMatchObject([{ name: 'joined', code: 'unavailable' }]);
});

describe('a match that nobody is at', () => {
  it('leaves memory, and is woken to be abandoned after seven days', async () => {
    const rig = new Rig();
    for (const peer of await rig.dealt()) peer.table.leave(peer, 'dropped');
    await rig.clock.advance(2000);
    expect(rig.registry.loaded).toEqual([]);
    rig.clock.skew = ABANDON_AFTER_MS - 60_000;
    await rig.clock.advance(2000);
    expect(rig.logged('MatchEnded')).toEqual([]);
    rig.clock.skew = ABANDON_AFTER_MS;
    await rig.clock.advance(3000);
    expect(rig.logged('MatchEnded')).toMatchObject([{ reason: 'abandoned' }]);
    expect(rig.registry.loaded).toEqual([]);
  });

  it('is found by the next server, whose clock never runs behind the log', async () => {
    const rig = new Rig();
    await rig.dealt();
    await rig.registry.stop();
    rig.clock.skew = -3_600_000;
    rig.registry = rig.newRegistry();
    await rig.clock.advance(1000);
    expect(rig.logged('PlayerLeft')).toMatchObject([{ reason: 'reload' }, { reason: 'reload' }]);
    expect(rig.logged('MatchPaused')[0].at).toBeGreaterThanOrEqual(rig.logged('HandDealt')[0].at);
  });
});

it('sets an unreadable match aside, and carries on with the others', async () => {
  const rig = new Rig();
  await rig.dealt('broken');
  await rig.dealt('sound');
  await rig.registry.stop();
  rig.log.matches.get('broken').events.shift();
  rig.registry = rig.newRegistry();
  await rig.clock.advance(30_000);
  expect(rig.logged('MatchReloaded', 'sound')).toHaveLength(1);
  expect(rig.errors).toHaveLength(1);
});

it('loads a match whose commits keep failing less and less often, until they work', async () => {
  const rig = new Rig();
  await rig.dealt('cursed');
  await rig.registry.stop();
  const match = rig.log.matches.get('cursed');
  rig.log.commit = async () => new Set();
  rig.registry = rig.newRegistry();
  await rig.clock.advance(60_000);
  expect(match.epoch).toBeLessThan(10);
  await expect(rig.registry.open('cursed')).rejects.toThrow('set aside');
  delete rig.log.commit;
  await rig.clock.advance(60_000);
  expect(rig.logged('MatchReloaded', 'cursed')).toHaveLength(1);
});
