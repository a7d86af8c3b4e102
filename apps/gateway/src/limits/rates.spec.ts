import { EventEmitter, once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterEach, beforeEach, expect, it } from '@jest/globals';
import express, { type Response } from 'express';
import { CAPS, type RateName, RATES } from './allowances.js';
import { Limits } from './limits.js';
import { requestLimits } from './request-limits.js';
import { Wire } from './wire.js';

const HOME = '127.0.0.1';

let limits: Limits, server: Server;
let met: string[], streams: Response[];

beforeEach(async () => {
  [met, streams] = [[], []];
  const options = { rateLimits: true, redisUrl: null, logger: { warn() {} }, trust: () => false };
  limits = new Limits(options, { limited: { inc: ({ limit }) => met.push(limit) } });
  server = express()
    .use(requestLimits(limits, { isPeer: () => false }))
    .use((request, response) => {
      if (!('endless' in request.query)) return response.end();
      streams.push(response);
      return response.flushHeaders();
    })
    .use((_refused, _request, response, _next) => response.sendStatus(429))
    .listen(0, HOME);
  await once(server, 'listening');
});

afterEach(() => {
  server.close().closeAllConnections();
});

function request(route: string) {
  const [method, path] = route.split(' ');
  return fetch(`http://${HOME}:${(server.address() as AddressInfo).port}${path}`, { method });
}

const statusOf = async (route: string) => (await request(route)).status;

async function spendAllButOne(name: RateName) {
  for (let count = 1; count < RATES[name].most; count++) await limits.rates.spend(name, HOME);
}

it.each<[RateName, string[], string]>([
  ['requests', ['GET /v1/matches', 'GET /openapi.json', 'GET /metrics'], 'GET /readyz'],
  [
    'history',
    ['GET /v1/matches/ID/replay', 'GET /v1/matches/ID/view', 'GET /v1/players/me/analytics'],
    'GET /v1/matches/ID',
  ],
  ['exports', ['GET /v1/replays', 'GET /v1/hands', 'HEAD /v1/hands'], 'GET /v1/leaderboard'],
  ['matches', ['POST /v1/matches', 'POST /v1/matches/ID/rematch'], 'GET /v1/matches'],
])('holds an address to its %s', async (name, routes, other) => {
  await spendAllButOne(name);
  expect(await statusOf(routes[0])).toBe(200);
  for (const route of routes) expect(await statusOf(route)).toBe(429);
  expect(await statusOf(other)).toBe(200);
  expect(met).toEqual(routes.map(() => name));
});

it('lets an address run 32 exports at once, and another when one is hung up on', async () => {
  const open = await Promise.all(
    Array.from({ length: CAPS.open_exports }, () => request('GET /v1/hands?endless')),
  );
  expect(await statusOf('GET /v1/replays')).toBe(429);
  expect(met).toEqual(['open_exports']);
  await Promise.all([Promise.race(streams.map((stream) => once(stream, 'close'))), open[0].body.cancel()]);
  expect(await statusOf('GET /v1/replays')).toBe(200);
});

it('holds an address to its connections', async () => {
  const handshake = { socket: { remoteAddress: HOME }, headers: {} };
  const connect = () => new Wire(Object.assign(new EventEmitter(), { request: handshake }), limits).connect();
  await spendAllButOne('connections');
  expect([await connect(), await connect()]).toMatchObject([undefined, { code: 'rate_limited' }]);
  expect(met).toEqual(['connections']);
});
