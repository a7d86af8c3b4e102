import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { Ajv } from 'ajv';
import { questionsAbout } from '../releases/freeze/questions.js';
import { restoredDump, serveFrozen } from '../releases/frozen-server.js';
import { RELEASES } from '../releases/releases.js';
import { PlainClient } from './plain-client.js';
import type { TestServer } from './server.js';

const release = RELEASES.at(-1);
const { players, matches } = release;
let server: TestServer, api, ajv: Ajv;

beforeAll(async () => {
  server = await serveFrozen(release, await restoredDump(release));
  api = (await server.http.get('/openapi.json')).body;
  ajv = new Ajv({ strict: false, formats: { int64: true } });
});
afterAll(() => server.stop());

const errorsOf = (schema, value) =>
  ajv.validate({ ...schema, components: api.components }, value) ? [] : ajv.errors;
const named = (name: string) => ({ $ref: `#/components/schemas/${name}` });

describe('the API description', () => {
  it("has no error by Redocly's recommended rules", () => {
    const folder = mkdtempSync(join(tmpdir(), 'nertz-openapi-'));
    writeFileSync(join(folder, 'openapi.json'), JSON.stringify(api));
    const env = { ...process.env, REDOCLY_TELEMETRY: 'off', REDOCLY_SUPPRESS_UPDATE_NOTICE: 'true' };
    const args = [
      'lint',
      join(folder, 'openapi.json'),
      '--extends=recommended',
      '--format=json',
      '--max-problems=1000',
    ];
    const { stdout, status } = spawnSync('node_modules/.bin/redocly', args, { env, encoding: 'utf8' });
    rmSync(folder, { recursive: true });
    expect(JSON.parse(stdout).problems.filter(({ severity }) => severity === 'error')).toEqual([]);
    expect(status).toBe(0);
  });

  it('fits real requests and answers of every route, in every format', async () => {
    const seen = new Set<string>();
    async function check(method: string, path: string, as?: { token: string }, body?: object) {
      const headers = as ? { authorization: `Bearer ${as.token}` } : {};
      const answer = await fetch(server.url + path, { method, headers, body: JSON.stringify(body) });
      const fits = (route) => new RegExp(`^${route.replaceAll(/{\w+}/g, '[^/]+')}$`).test(path.split('?')[0]);
      const route = Object.keys(api.paths).find(
        (each) => fits(each) && method.toLowerCase() in api.paths[each],
      );
      const { responses, requestBody, security = api.security } = api.paths[route][method.toLowerCase()];
      if (answer.ok) seen.add(`${method} ${route}`);
      if (answer.status === 204 && '204' in responses) return undefined;
      const type = answer.headers.get('content-type').split(';')[0];
      const { schema } = (responses[answer.status] ?? responses.default).content[type] ?? {};
      const text = await answer.text();
      const lines = type === 'application/x-ndjson' ? text.trim().split('\n') : [text];
      const values = schema?.type === 'string' ? [text] : lines.map((line) => JSON.parse(line));
      const needsToken = security.length > 0 && security.every((way) => Object.keys(way).length > 0);
      expect({
        path,
        described: schema !== undefined,
        answer: values.flatMap((value) => errorsOf(schema, value)),
        request: body
          ? errorsOf(requestBody.content['application/json'].schema, body)
          : requestBody?.required
            ? ['no body']
            : [],
        lacksToken: needsToken && !as,
      }).toEqual({ path, described: true, answer: [], request: [], lacksToken: false });
      return values[0];
    }

    const { nextCursor } = await check('GET', '/v1/matches?limit=1');
    for (const { path, as } of questionsAbout(release, nextCursor)) await check('GET', path, players[as]);
    for (const path of ['/healthz', '/readyz', '/metrics', '/v1/server']) await check('GET', path);
    const [host, guest] = [await check('POST', '/v1/players', undefined, { name: 'Cy' }), players.zoe];
    await check('GET', '/v1/players/me', host);
    for (const method of ['PUT', 'GET', 'DELETE']) await check(method, '/v1/session', host);
    const seats = [{ kind: 'me' }, { kind: 'open' }, { kind: 'bot', nertzPileSize: null }];
    const match = `/v1/matches/${(await check('POST', '/v1/matches', host, { seats, title: null })).id}`;
    await check('PATCH', match, host, { rules: { idleResetMs: null } });
    await check('PUT', `${match}/seats/2`, host, { kind: 'open' });
    await check('DELETE', `${match}/seats/2`, host);
    await check('POST', `${match}/seats`, guest);
    for (const control of ['start', 'pause', 'resume', 'end', 'rematch'])
      await check('POST', `${match}/${control}`, host);
    const { items } = await check('GET', '/v1/players/me/inbox', guest);
    await check('POST', `/v1/matches/${items[0].matchId}/decline`, guest);

    await check('POST', '/v1/daily/attempts', host);
    await check('GET', '/v1/daily', host);
    const [drill] = (await check('GET', '/v1/players/me/drills', host)).items;
    await check('POST', `/v1/drills/${drill.id}/answers`, host, { move: { type: 'turn' }, ms: 900 });

    const night = `/v1/tournaments/${(await check('POST', '/v1/tournaments', host, { title: 'Friday', league: 'Winter' })).id}`;
    await check('PATCH', night, host, { startsAt: null, rules: { jokers: true } });
    await check('POST', `${night}/entries`, guest);
    await check('PATCH', `${night}/entries/${guest.id}`, host, { nertzPileSize: 9 });
    for (const path of [
      '/v1/tournaments',
      night,
      `${night}/standings`,
      `${night}/standings?format=csv`,
      '/v1/leagues/me/Winter',
    ])
      await check('GET', path, host);
    await check('DELETE', `${night}/entries/me`, guest);
    for (const control of ['start', 'pause', 'resume', 'end'])
      await check('POST', `${night}/${control}`, host);
    await check('PATCH', '/v1/players/me', host, { name: 'Di' });
    await check('POST', '/v1/players/me/token', host);
    await check('DELETE', '/v1/players/me', await server.signUp());

    const routes = Object.entries(api.paths).flatMap(([route, methods]) =>
      Object.keys(methods).map((method) => `${method.toUpperCase()} ${route}`),
    );
    expect(routes.filter((route) => !seen.has(route))).toEqual([]);
  });

  it('fits what a socket is told', async () => {
    const ack = await new PlainClient(server.url).join(matches.finished, { afterSeq: 0 });
    expect(errorsOf(named('JoinAck'), ack)).toEqual([]);
    expect(errorsOf(named('JoinAck'), { ...ack, seat: 'first' })).not.toEqual([]);
  });

  it('lets answers gain fields, but not requests, and gives times 64 bits', () => {
    expect(errorsOf(named('SeatTaken'), { matchId: 'id', seat: 0, newer: true })).toEqual([]);
    expect(errorsOf(named('NewPlayer'), { name: 'Ada', newer: true })).not.toEqual([]);
    expect(api.components.schemas.Player.properties.createdAt.format).toBe('int64');
  });
});

describe('HTTP', () => {
  it('answers a wrong method with 405 and the right ones', async () => {
    const { body, headers } = await server.http.delete(`/v1/matches/${matches.lobby}`).expect(405);
    expect([body.code, headers.allow]).toEqual(['wrong_method', 'GET, HEAD, PATCH']);
    await server.http.get(`/v1/matches/${matches.lobby}/pause`).expect(405).expect('Allow', 'POST');
    await server.http.get('/v1/matches/id/nothing').expect(404);
  });

  it('refuses a huge body before it has come', async () => {
    const sending = request(`${server.url}/v1/players`, {
      method: 'POST',
      headers: { 'content-length': 2 ** 30 },
    });
    sending.on('error', () => {}).write('{');
    const [answer] = await once(sending, 'response');
    expect(answer.statusCode).toBe(413);
    sending.destroy();
  });

  it('keeps an idle connection for longer than a load balancer does', async () => {
    expect((await fetch(`${server.url}/healthz`)).headers.get('keep-alive')).toBe('timeout=75');
  });

  it.each([
    ['/v1/matches', ['Authorization']],
    ['/v1/hands?format=csv', ['Authorization', 'Accept-Encoding']],
    [`/v1/matches/${matches.finished}/replay`, ['Authorization', 'Accept', 'Accept-Encoding']],
    ['/account', ['Accept']],
    ['/', ['Accept']],
  ])('says which headers %s depends on', async (path, headers) => {
    expect((await server.http.get(path)).headers.vary.split(', ')).toEqual(headers);
  });
});
