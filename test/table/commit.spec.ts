import { describe, expect, it } from '@jest/globals';
import { Rig } from './rig.js';

const TURN = { type: 'turn' };
const names = (peer) => peer.heard.map(({ name }) => name).filter((name) => name !== 'timing');

describe('a commit', () => {
  it('comes before the broadcast, the acknowledgement and any view', async () => {
    const rig = new Rig();
    const [ada] = await rig.dealt();
    const { seq } = ada.table.state.view;
    rig.log.latencyMs = 50;
    ada.send(TURN);
    await rig.clock.advance(49);
    const watcher = await rig.join('match', null);
    expect([names(ada), watcher.heard[0].view.seq]).toEqual([[], seq]);
    await rig.clock.advance(1);
    expect(names(ada)).toEqual(['events', 'ack']);
    expect(watcher.events).toEqual(ada.events);
  });

  it('holds back a refusal that rests on it', async () => {
    const rig = new Rig();
    const [ada] = await rig.dealt();
    rig.log.latencyMs = 50;
    ada.send(TURN);
    ada.send({ type: 'call' });
    await rig.clock.advance(49);
    expect(ada.acks).toEqual([]);
    await rig.clock.advance(1);
    expect(ada.acks.map(({ ok }) => ok)).toEqual([true, false]);
  });

  it('takes everything decided during the one before, across matches, with one broadcast each', async () => {
    const rig = new Rig();
    const [[ada, bo], [other]] = [await rig.dealt('one'), await rig.dealt('two')];
    rig.log.latencyMs = 50;
    ada.send(TURN);
    await rig.clock.advance(10);
    for (const peer of [ada, bo, other, ada]) peer.send(TURN);
    await rig.clock.advance(90);
    const sizes = rig.log.statements.slice(-2).map((appends) => appends.map(({ events }) => events.length));
    expect(sizes).toEqual([[1], [3, 1]]);
    expect(names(bo)).toEqual(['events', 'events', 'ack']);
  });

  it.each(['unwritten', 'written'])('that fails %s ends with the command applied once', async (fault) => {
    const rig = new Rig();
    const [ada] = await rig.dealt();
    rig.log.fault = fault;
    ada.send(TURN, 'doubtful');
    await rig.clock.advance();
    ada.send(TURN);
    expect(ada.heard).toMatchObject([
      { code: 'unavailable' },
      { name: 'left', reason: 'reload' },
      { code: 'not_joined' },
    ]);
    const again = await rig.join('match', 'ada');
    again.send(TURN, 'doubtful');
    await rig.clock.advance();
    expect(rig.logged('StockTurned')).toMatchObject([{ commandId: 'doubtful', seq: again.acks[0].seq }]);
  });

  it('by a former owner is refused, and harms no other match', async () => {
    const rig = new Rig();
    const [[stale], [sound]] = [await rig.dealt('one'), await rig.dealt('two')];
    await rig.log.claim('one');
    for (const peer of [stale, sound]) peer.send(TURN);
    await rig.clock.advance();
    expect([stale.acks, sound.acks]).toMatchObject([[{ code: 'unavailable' }], [{ ok: true }]]);
    expect(rig.logged('StockTurned', 'one')).toEqual([]);
  });

  it('of a last hand owes its facts, its replay, its results, word to any tournament and its archiving', async () => {
    const rig = new Rig();
    await rig.dealt('match', { maxHands: 1, idleResetMs: 1000 });
    await rig.clock.advance(4000);
    const [[hand], [end]] = [rig.logged('HandEnded'), rig.logged('MatchEnded')];
    expect(rig.owed).toMatchObject([
      { kind: 'facts', seq: hand.seq },
      { kind: 'replay', seq: end.seq },
      { kind: 'results', seq: end.seq },
      { kind: 'tournaments', seq: end.seq },
      { kind: 'archive', seq: end.seq },
    ]);
  });
});

it('answers a command that is sent again while it is queued, twice, and applies it once', async () => {
  const rig = new Rig();
  const [ada] = await rig.dealt();
  ada.send(TURN, 'twice');
  ada.send(TURN, 'twice');
  await rig.clock.advance();
  const [{ seq }, ...more] = rig.logged('StockTurned');
  expect([ada.acks, more]).toMatchObject([[{ seq }, { seq }], []]);
});

it('never runs a resent command, whose refusal was lost, after a later one', async () => {
  const rig = new Rig();
  const [ada] = await rig.dealt('match', { countdownMs: 100 });
  ada.send(TURN, 'first');
  await rig.clock.advance(100);
  rig.log.latencyMs = 50;
  ada.send(TURN, 'second');
  // The second is not committed yet, so the join cannot tell the client that the first has had its turn.
  const again = await rig.join('match', 'ada');
  for (const id of ['first', 'second']) again.send(TURN, id);
  await rig.clock.advance(200);
  expect(again.acks).toMatchObject([{ code: 'not_playing' }, { ok: true }]);
  expect(rig.logged('StockTurned')).toMatchObject([{ commandId: 'second' }]);
});

it('gives a joiner every event once, however many are committed while it catches up', async () => {
  const rig = new Rig();
  const [ada] = await rig.dealt();
  rig.log.latencyMs = 50;
  const watcher = await rig.join('match', null, { afterSeq: 2 });
  rig.log.latencyMs = 0;
  for (let turns = 0; turns < 10; turns++) {
    ada.send(TURN);
    await rig.clock.advance(10);
  }
  const all = rig.log.matches.get('match').events;
  expect(watcher.events.map(({ seq }) => seq)).toEqual(all.slice(2).map(({ seq }) => seq));
});

it('holds a player to 30 commands a second in bursts of 60, on whichever socket', async () => {
  const rig = new Rig();
  const [ada, bo] = await rig.dealt();
  const accepted = async (peer) => {
    peer.heard.length = 0;
    for (let count = 0; count < 100; count++) peer.send(TURN);
    await rig.clock.advance();
    return peer.acks.filter(({ code }) => code !== 'rate_limited').length;
  };
  await rig.clock.advance(1000);
  expect([await accepted(ada), await accepted(bo)]).toEqual([60, 60]);
  expect(ada.acks.find(({ ok }) => !ok)).toMatchObject({ code: 'rate_limited', retryAfterMs: 17 });
  await rig.clock.advance(1000);
  expect(await accepted(await rig.join('match', 'ada'))).toBe(30);
});
