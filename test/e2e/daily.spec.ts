import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { NertzClient } from '@nertz/client';
import { clockAt } from '../releases/clock.js';
import { type Account, useArchive } from './analytics-archive.js';
import { Cluster, describeCluster } from './cluster.js';
import { playedAttempt } from './daily-attempts.js';
import { joined } from './plain-client.js';
import { useServer } from './server.js';

const TODAY = '2027-03-10';
const NOON = clockAt(Date.parse(`${TODAY}T12:00Z`));

const server = useServer(NOON);
const archive = useArchive(server);
const api = (player?: Account) => new NertzClient({ url: server.url, token: player?.token });

describe('an attempt', () => {
  it('is one match a day, with the same cards for everyone, which nobody controls', async () => {
    const [ada, bo] = [await server.signUp(), await server.signUp('Bo')];
    await server.http.post('/v1/daily/attempts').expect(401);
    const answers = await Promise.all(
      [ada, ada, ada, bo].map((player) => server.as(player).post('/v1/daily/attempts').expect(201)),
    );
    const [adas, second, third, bos] = answers.map(({ body }) => body);
    expect([second.id, third.id, (await api(ada).attemptDaily()).id]).toEqual([adas.id, adas.id, adas.id]);
    expect((await api(ada).listMatches({ playerId: 'me' })).items).toHaveLength(1);
    expect(adas).toMatchObject({
      origin: { kind: 'daily', id: TODAY },
      visibility: 'unlisted',
      rated: false,
      seeded: false,
      commitment: bos.commitment,
      rules: { maxHands: 3, targetScore: 1000, standIn: 'none', nextHandMs: null },
      seats: [{ id: ada.id }, { bot: 'medium' }, { bot: 'medium' }, { bot: 'medium' }].map((player) => ({
        players: [player],
      })),
    });
    expect(bos.id).not.toBe(adas.id);
    await expect(api(ada).startMatch(adas.id)).rejects.toMatchObject({ code: 'not_host' });
  });

  it('waits for a player who leaves, and is spent once they resign', async () => {
    const ada = await server.signUp();
    const { id } = await api(ada).attemptDaily();
    const [table, watching] = [await joined(server, ada, id), await joined(server, ada, id, { watch: true })];
    await table.send({ type: 'ready' });
    await table.ask('leave', { matchId: id });
    await watching.sees('MatchPaused');
    expect((await api(ada).getDaily()).mine).toMatchObject({ status: 'unfinished', matchId: id });
    await table.join(id);
    await table.send({ type: 'resign' });
    await watching.sees('MatchEnded');
    expect(watching.events.map(({ type }) => type)).not.toContain('StandInStarted');
    expect(await api(ada).getDaily()).toMatchObject({
      mine: { status: 'gave_up', rank: null, lead: null, handsPlayed: 0 },
      streak: 0,
    });
    expect(await api(ada).attemptDaily()).toMatchObject({ id, status: 'abandoned' });
  });
});

describe("a day's ranks", () => {
  const DAY = '2027-02-01';
  const MANNERS = {
    last: { as: { level: 'easy' } },
    twin: { at: '09:00' },
    first: {},
    hasty: { as: { level: 'hard', paceMs: 20 } },
    dropping: { drops: 4 },
    late: { at: '23:59' },
    program: { as: { level: 'hard', paceMs: 20 } },
  };
  const players: Record<string, Account> = {};
  const dayOf = (name: string) => api(players[name]).getDaily({ date: DAY });

  beforeAll(async () => {
    for (const [name, manner] of Object.entries(MANNERS)) {
      players[name] = await server.signUp(name, name === 'program' ? 'bot' : 'human');
      await playedAttempt(archive, players[name], DAY, manner);
    }
    await archive.release();
  });

  it('go by the lead in the results, and equals share one', async () => {
    const day = await api().getDaily({ date: DAY });
    expect(day).toMatchObject({
      date: DAY,
      closesAt: Date.parse('2027-02-02'),
      closed: true,
      ranked: 3,
      items: [
        { name: 'first', rank: 1 },
        { name: 'twin', rank: 1 },
        { name: 'last', rank: 3 },
      ],
      nextCursor: null,
      mine: null,
      streak: 0,
    });
    for (const item of day.items) {
      const { results } = await api().getMatch(item.matchId);
      expect(results).toMatchObject([{ playerId: item.playerId, lead: item.lead }]);
      expect((await dayOf(item.name)).mine).toEqual({ ...item, status: 'ranked', handsPlayed: 3 });
    }
  });

  it('come a page at a time', async () => {
    const items = [];
    let cursor;
    do {
      const page = await api().getDaily({ date: DAY, limit: 1, cursor });
      items.push(...page.items);
      cursor = page.nextCursor;
    } while (cursor !== null);
    expect(items).toEqual((await api().getDaily({ date: DAY })).items);
    await expect(api().getDaily({ cursor: 'next' })).rejects.toMatchObject({ status: 400, field: 'cursor' });
  });

  it.each([
    ['hasty', 'too_fast', 1],
    ['dropping', 'stopped_too_often', 1],
    ['late', 'late', 0],
  ])('leave out the %s player, who is told why', async (name, status, streak) => {
    expect(await dayOf(name)).toMatchObject({ mine: { status, rank: null, handsPlayed: 3 }, streak });
  });

  it('keep programs apart from people', async () => {
    const items = [{ name: 'program', rank: 1 }];
    expect(await dayOf('program')).toMatchObject({ items, mine: { rank: 1 } });
    expect(await api().getDaily({ date: DAY, kind: 'bot' })).toMatchObject({ items, ranked: 1 });
  });

  it('change no rating, though the hands count in analytics', async () => {
    expect((await api(players.first).me()).rating).toBeNull();
    expect((await api(players.first).getAnalytics()).totals).toMatchObject({ hands: 3 });
  });
});

it('counts a streak up to the day asked for, and an open day breaks none', async () => {
  const ada = await server.signUp();
  for (const day of ['06', '08', '09']) await playedAttempt(archive, ada, `2027-03-${day}`);
  await archive.release();
  const streaks = ['06', '07', '08', '09', '10'].map(
    async (day) => (await api(ada).getDaily({ date: `2027-03-${day}` })).streak,
  );
  expect(await Promise.all(streaks)).toEqual([1, 0, 1, 2, 2]);
  await playedAttempt(archive, ada, TODAY);
  await archive.release();
  expect(await api(ada).getDaily()).toMatchObject({ date: TODAY, closed: false, streak: 3 });
});

it('reads a typed date, and refuses one that is malformed or has not begun', async () => {
  expect((await api().getDaily({ date: '2027/3/9' })).date).toBe('2027-03-09');
  for (const date of ['2027-03-11', '2027-02-30'])
    await expect(api().getDaily({ date })).rejects.toMatchObject({ status: 400, field: 'date' });
});

describeCluster('at two gateways', () => {
  const cluster = new Cluster();
  beforeAll(() => cluster.start());
  afterAll(() => cluster.stop());

  it('requests at once get one seed, and one attempt for each player', async () => {
    const gateways = await Promise.all([cluster.gateway(NOON), cluster.gateway(NOON)]);
    const players = await Promise.all(Array.from({ length: 5 }, () => gateways[0].signUp()));
    const attempts = await Promise.all(
      players.flatMap((player) =>
        gateways.map(
          async (gateway) => (await gateway.as(player).post('/v1/daily/attempts').expect(201)).body,
        ),
      ),
    );
    const distinct = (key: string) => new Set(attempts.map((attempt) => attempt[key])).size;
    expect([distinct('id'), distinct('commitment')]).toEqual([5, 1]);
    expect(await cluster.backend.query('SELECT id FROM matches')).toHaveLength(5);
  });
});
