import { expect, it } from '@jest/globals';
import { verifyReplay } from '@nertz/analysis/verify';
import { fold } from '@nertz/domain';
import { replayOf, summarize } from '@nertz/protocol';
import {
  BOTS_FOR_ALL_HOSTS,
  BOTS_FOR_ANY_HOST,
  FURTHER_AT_ONCE,
  MAX_BOTS_ALONE,
  MAX_RUNNING_FOR_A_HOST,
} from '@nertz/table';
import { account, BOT, Rig } from './rig.js';

const bots = (count: number) => Array.from({ length: count }, () => BOT);
const NO_TIMERS = { idleResetMs: null };

/** The matches that have asked for their bots, whose ids begin so. */
const playing = (rig: Rig, prefix = '') =>
  new Set(rig.botRequests.map(({ matchId }) => matchId).filter((id) => id.startsWith(prefix))).size;

async function open(rig: Rig, host: string, count: number, places = bots(2)) {
  for (let index = 0; index < count; index++) await rig.create(`${host}-${index}`, places, NO_TIMERS, host);
}

async function control(rig: Rig, matchId: string, by: string, what: object) {
  const done = rig.registry.find(matchId).request({ type: 'host', by, control: what });
  await rig.clock.advance();
  expect(await done).toHaveProperty('view');
}

it('calls for the bots of a few matches at a time, and for the next as soon as those have come', async () => {
  const rig = new Rig();
  await open(rig, 'eve', 10);
  expect(playing(rig)).toBe(3);
  for (const playerId of ['bot-1', 'bot-2']) await rig.join('eve-0', playerId, { bot: true });
  await rig.clock.advance(100);
  expect(playing(rig)).toBe(4);
});

it("runs only so many of a host's matches, however they came to be of bots alone", async () => {
  const rig = new Rig();
  await open(rig, 'eve', MAX_RUNNING_FOR_A_HOST + 5, [...bots(2), { kind: 'open' }]);
  for (const { matchId } of rig.registry.loaded) await control(rig, matchId, 'eve', { type: 'start' });
  await rig.clock.advance(60_000);
  expect([playing(rig), rig.registry.waitingCount]).toEqual([MAX_RUNNING_FOR_A_HOST, 5]);
  await control(rig, 'eve-0', 'eve', { type: 'end' });
  await rig.clock.advance(100);
  expect(rig.registry.waitingCount).toBe(4);
});

it('shares the room among hosts, and keeps some for a newcomer and all that people need', async () => {
  const rig = new Rig();
  for (const host of ['eve', 'fay', 'gus']) await open(rig, host, 40, bots(8));
  await rig.clock.advance(120_000);
  const share = MAX_BOTS_ALONE / 8 / 3;
  expect(['eve', 'fay', 'gus'].map((host) => playing(rig, host))).toEqual([share, share, share]);
  await open(rig, 'newcomer', 2);
  expect(playing(rig, 'newcomer')).toBe(1);
  await rig.create('people', [account('ada'), BOT], {}, 'eve');
  await rig.join('people', 'ada');
  expect(playing(rig, 'people')).toBe(1);
});

it('lets no host take every bot by sitting in many lobbies, and gives theirs to the next once they leave', async () => {
  const rig = new Rig();
  const called = (host: string) =>
    new Set(
      rig.botRequests
        .filter(({ matchId }) => matchId.startsWith(host))
        .map((bot) => bot.matchId + bot.playerId),
    ).size;
  async function sitIn(host: string, count: number) {
    await open(rig, host, count, [account(host), ...bots(7)]);
    for (let index = 0; index < count; index++) await rig.join(`${host}-${index}`, host);
  }
  await sitIn('eve', 150);
  expect(called('eve')).toBe(BOTS_FOR_ANY_HOST + FURTHER_AT_ONCE);
  await rig.clock.advance(300_000);
  await sitIn('club', 10);
  expect([called('eve'), called('club')]).toEqual([BOTS_FOR_ALL_HOSTS, BOTS_FOR_ANY_HOST]);
  for (const table of rig.registry.loaded) if (table.matchId.startsWith('eve')) table.close();
  await rig.clock.advance(5000);
  expect(called('club')).toBe(70);
});

it('starts no more of them while the gateway is behind', async () => {
  const rig = new Rig();
  rig.behind = true;
  await open(rig, 'eve', 2);
  await rig.clock.advance(10_000);
  expect(playing(rig)).toBe(1);
  rig.behind = false;
  await rig.clock.advance(100);
  expect(playing(rig)).toBe(2);
});

it.each([
  ['is given its turn', true],
  ['is ended', false],
])(
  'lets no timer run out in a match that waits, whose replay verifies after it %s',
  async (_name, getsTurn) => {
    const rig = new Rig();
    rig.behind = true;
    await open(rig, 'eve', 1);
    const matchId = '00000000-0000-4000-8000-000000000001';
    await rig.create(matchId, bots(2), { idleResetMs: 5000 }, 'eve');
    await rig.clock.advance(60_000);
    rig.behind = !getsTurn;
    await rig.clock.advance(4000);
    expect(rig.logged('StocksReset', matchId)).toEqual([]);
    await rig.clock.advance(2000);
    expect(rig.logged('StocksReset', matchId)).toHaveLength(getsTurn ? 1 : 0);
    await control(rig, matchId, 'eve', { type: 'end' });
    const { events } = rig.log.matches.get(matchId);
    expect(verifyReplay(replayOf({ ...summarize(fold(events)), code: 'ABCDEF' }, events))).toMatchObject({
      ok: true,
    });
  },
);

it("commits many such matches seldom, or along with a person's move, which never waits for them", async () => {
  const rig = new Rig();
  const [ada] = await rig.dealt();
  await open(rig, 'eve', 3);
  const bot = await rig.join('eve-0', 'bot-1', { bot: true });
  rig.log.latencyMs = 10;
  ada.send({ type: 'turn' });
  await rig.clock.advance(1000);
  bot.send({ type: 'turn' });
  await rig.clock.advance(59);
  expect(bot.acks).toHaveLength(0);
  await rig.clock.advance(1);
  expect(bot.acks).toHaveLength(1);
  for (const client of [bot, ada]) client.send({ type: 'turn' });
  await rig.clock.advance(10);
  expect([bot.acks.length, ada.acks.length]).toEqual([2, 2]);
});
