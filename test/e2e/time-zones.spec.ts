import { beforeAll, expect, it } from '@jest/globals';
import { NertzClient } from '#nertz/client';
import { useArchive } from './analytics-archive.js';
import { useServer } from './server.js';

const server = useServer();
const archive = useArchive(server);

/** Each pair lies on either side of a midnight: in New York in winter, summer and winter again, and in Paris in summer. */
const TIMES = [
  ['2026-03-01T04:59:59.999Z', '2026-03-01T05:00Z'],
  ['2026-03-09T03:59:59.999Z', '2026-03-09T04:00Z'],
  ['2026-07-01T21:59:59.999Z', '2026-07-01T22:00Z'],
  ['2026-11-02T04:59:59.999Z', '2026-11-02T05:00Z'],
].flat();
const ids: string[] = [];
let ada, client;

beforeAll(async () => {
  ada = await server.signUp('Ada');
  client = new NertzClient({ url: server.url, token: ada.token });
  const rules = { maxHands: 1, nertzPileSize: 3 };
  for (const time of TIMES) ids.push((await archive.add([ada, 'easy'], time, { rules })).id);
  await archive.release();
});

/** The key of each match's group. */
async function keysOf(query) {
  const { groups } = await client.getAnalytics('me', query);
  return groups.flatMap(({ key, matches }) => Array.from({ length: matches }, () => key));
}

it.each([
  [undefined, 'UTC'],
  ['utc', 'UTC'],
  ['america/NEW_YORK', 'America/New_York'],
  ['US/Eastern', 'America/New_York'],
  ['CET', 'Europe/Paris'],
  ['Asia/Calcutta', 'Asia/Kolkata'],
  ['Pacific/Chatham', 'Pacific/Chatham'],
  ['Etc/GMT 5', 'Etc/GMT+5'],
])('groups by the days of %s, as the calendar of %s has them', async (timeZone, calendar) => {
  const days = TIMES.map((time) => new Date(time).toLocaleDateString('sv', { timeZone: calendar }));
  expect(await keysOf({ groupBy: 'day', timeZone })).toEqual(days);
});

it('begins weeks and months at the midnight of the zone', async () => {
  const spring = { timeZone: 'America/New_York', to: '2026-06' };
  expect(await keysOf({ ...spring, groupBy: 'week' })).toEqual([
    '2026-02-23',
    '2026-02-23',
    '2026-03-02',
    '2026-03-09',
  ]);
  expect(await keysOf({ ...spring, groupBy: 'month' })).toEqual([
    '2026-02-01',
    '2026-03-01',
    '2026-03-01',
    '2026-03-01',
  ]);
  expect(await keysOf({ ...spring, groupBy: 'day', from: '2026-05' })).toEqual([]);
});

it('reads `from` and `to` in the zone on every route', async () => {
  const period = { from: '2026-03-01', to: '2026-03-08', timeZone: 'America/New_York' };
  const replays = await client.fetch('GET', '/v1/replays', { query: period });
  const found = [
    (await client.getAnalytics('me', period)).recent.matches.map(({ matchId }) => matchId),
    (await client.listMatches(period)).items.map(({ id }) => id),
    (await client.listResults(period)).items.map(({ id }) => id).toReversed(),
    (await client.listHands({ ...period, playerId: 'me' })).items.map(({ matchId }) => matchId),
    (await replays.text())
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).match.id),
  ];
  expect(found).toEqual(found.map(() => [ids[2], ids[1]]));
});

it.each(['Mars/Olympus', '', '+01:00', 'BST', "UTC'"])('refuses the zone %j', async (timeZone) => {
  const { body } = await server.as(ada).get('/v1/players/me/analytics').query({ timeZone }).expect(400);
  expect(body).toMatchObject({
    field: 'timeZone',
    detail: 'timeZone: Must be an IANA time zone, such as America/New_York or UTC.',
  });
});

it('documents the zone beside every `from`', async () => {
  const { paths } = (await server.http.get('/openapi.json')).body;
  const taking = (name) =>
    Object.keys(paths).filter((path) => paths[path].get?.parameters?.some((given) => given.name === name));
  expect(taking('from')).toHaveLength(5);
  expect(taking('timeZone')).toEqual(taking('from'));
});
