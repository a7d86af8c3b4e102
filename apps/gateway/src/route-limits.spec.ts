import { EventEmitter, once } from 'node:events';
import { afterEach, beforeEach, expect, it } from '@jest/globals';
import { pino } from 'pino';
import { Registry } from 'prom-client';
import { createApp } from './create-app.js';
import { ConnectionLimits } from './limits/connection-limits.js';
import { Limits } from './limits/limits.js';
import { CAPS, type RateName, RATES } from './limits/rates-and-caps.js';

const HOME = '127.0.0.1';

let app, limits: Limits, streams;

/** Runs after the limits, and answers in place of every route. */
const answerAtOnce = {
  canActivate(context) {
    const response = context.switchToHttp().getResponse();
    if ('endless' in response.req.query) {
      streams.push(response);
      response.flushHeaders();
    } else response.end();
    return new Promise(() => {});
  },
};

beforeEach(async () => {
  streams = [];
  app = await createApp({
    http: { publicUrl: null, trust: () => false, corsOrigins: '*', version: '1' },
    limits: { enforced: true, redisUrl: null },
    cluster: {},
    database: { getRepository() {} },
    queues: {},
    logger: pino({ level: 'silent' }),
  });
  limits = app.get(Limits);
  await app.useGlobalGuards(answerAtOnce).listen(0, HOME);
});

afterEach(() => app.close());

async function request(route: string) {
  const [method, path] = route.split(' ');
  return fetch(`${await app.getUrl()}${path}`, { method });
}

async function refusals() {
  const { values } = await app.get(Registry).getSingleMetric('nertz_limited_total').get();
  return Object.fromEntries(values.map(({ labels, value }) => [labels.limit, value]));
}

const statusOf = async (route: string) => (await request(route)).status;

async function spendAllButOne(name: RateName) {
  for (let count = 1; count < RATES[name].most; count++) await limits.rates.spend(name, HOME);
}

it.each<[RateName, string[], string]>([
  ['requests', ['GET /v1/matches', 'GET /openapi.json', 'GET /metrics', 'GET /v1/nothing'], 'GET /readyz'],
  [
    'history',
    ['GET /v1/matches/ID/replay', 'GET /v1/matches/ID/view', 'GET /v1/players/me/analytics', 'GET /v1/daily'],
    'GET /v1/matches/ID',
  ],
  ['drill_answers', ['POST /v1/drills/ID/answers'], 'GET /v1/players/me/drills'],
  ['exports', ['GET /v1/replays', 'GET /v1/hands', 'HEAD /v1/hands'], 'GET /v1/leaderboard'],
  [
    'matches',
    ['POST /v1/matches', 'POST /v1/matches/ID/rematch', 'POST /v1/daily/attempts'],
    'GET /v1/matches',
  ],
])('holds an address to its %s', async (name, routes, other) => {
  await spendAllButOne(name);
  expect(await statusOf(routes[0])).toBe(200);
  for (const route of routes) expect(await statusOf(route)).toBe(429);
  expect(await statusOf(other)).toBe(200);
  expect(await refusals()).toEqual({ [name]: routes.length });
});

it('lets an address ask for 200 players’ coaching, and for each of those as often as it likes', async () => {
  const coach = (digit: number) =>
    `GET /v1/players/${'00000000-0000-4000-8000-'.padEnd(36, String(digit))}/coach`;
  await spendAllButOne('coaching');
  const statuses = [];
  for (const route of [coach(1), coach(1), coach(2), 'GET /v1/players/me/drills'])
    statuses.push(await statusOf(route));
  expect(statuses).toEqual([200, 200, 429, 429]);
});

it('lets an address run 32 exports at once, and another when one is hung up on', async () => {
  const open = await Promise.all(
    Array.from({ length: CAPS.open_exports }, () => request('GET /v1/hands?endless')),
  );
  expect(await statusOf('GET /v1/replays')).toBe(429);
  expect(await refusals()).toEqual({ open_exports: 1 });
  await Promise.all([Promise.race(streams.map((stream) => once(stream, 'close'))), open[0].body.cancel()]);
  expect(await statusOf('GET /v1/replays')).toBe(200);
});

it('holds an address to its connections', async () => {
  const handshake = { socket: { remoteAddress: HOME }, headers: {} };
  const connect = () =>
    new ConnectionLimits(Object.assign(new EventEmitter(), { request: handshake }), limits).connect();
  await spendAllButOne('connections');
  expect([await connect(), await connect()]).toMatchObject([undefined, { code: 'rate_limited' }]);
  expect(await refusals()).toEqual({ connections: 1 });
});
