import { randomUUID } from 'node:crypto';
import { describe, expect, it } from '@jest/globals';
import { TEST_REDIS_URL } from './backend.js';
import { joined } from './plain-client.js';
import { Nertz } from './process.js';
import { RawSocket } from './raw-socket.js';
import { eventually, useServer } from './server.js';

// Everything comes from loopback, so each test plays a proxy and names a client of its own.
const SETTINGS = { NERTZ_RATE_LIMITS: 'on', NERTZ_TRUSTED_PROXIES: 'loopback' };
const server = useServer(SETTINGS);

const LOBBY = { seats: [{ kind: 'me' }, { kind: 'open' }] };
const LIMITED = { ok: false, code: 'rate_limited', retryAfterMs: expect.any(Number) };
const via = (address) => ({ 'x-forwarded-for': address });

async function request(address, route, { body, token, headers, url = server.url } = {}) {
  const [method, path] = route.split(' ');
  const response = await fetch(url + path, {
    method,
    body: JSON.stringify(body),
    headers: { ...via(address), ...(token && { authorization: `Bearer ${token}` }), ...headers },
  });
  const retryAfter = Number(response.headers.get('retry-after'));
  return { status: response.status, retryAfter, body: await response.json() };
}

/** Runs them twenty at once. */
async function times(count, act) {
  const results = [];
  while (results.length < count) {
    const length = Math.min(20, count - results.length);
    results.push(...(await Promise.all(Array.from({ length }, (_, index) => act(results.length + index)))));
  }
  return results;
}

function tally(answers) {
  const counts = {};
  for (const { status, code = 'ok' } of answers) counts[status ?? code] = (counts[status ?? code] ?? 0) + 1;
  return counts;
}

const peerSecret = async () => (await server.backend.query('SELECT secret FROM gateways'))[0].secret;

it('are never met by a league of 48 behind one router, sixteen of them tapping flat out', async () => {
  const home = '192.0.2.1';
  const players = await times(
    48,
    async () => (await request(home, 'POST /v1/players', { body: { name: 'A' } })).body,
  );
  const body = { seats: [{ kind: 'open' }, { kind: 'open' }], rules: { countdownMs: 0 } };
  const tables = await times(24, () => request(home, 'POST /v1/matches', { token: players[0].token, body }));
  const tableOf = (index) => tables[index >> 1].body;
  const seated = await times(48, (index) =>
    request(home, `POST /v1/matches/${tableOf(index).code}/seats`, players[index]),
  );
  expect(tally(seated)).toEqual({ 200: 48 });
  const acks = await times(16, async (index) => {
    const socket = new RawSocket(server.url, via(home));
    const matchId = tableOf(index).id;
    await socket.connect({ token: players[index].token });
    await socket.ask('join', { matchId });
    await socket.ask('command', { matchId, id: 'ready', hand: 0, type: 'ready' });
    await eventually(async () => expect((await socket.ask('join', { matchId })).view.hand).toBe(1));
    return times(55, (tap) => socket.ask('command', { matchId, id: `tap-${tap}`, hand: 1, type: 'turn' }));
  });
  expect(tally(acks.flat())).toEqual({ ok: 16 * 55 });
});

describe('requests', () => {
  it('create 200 players for one IPv6 network, whatever else it claims to be', async () => {
    const signUp = (address, options) =>
      request(address, 'POST /v1/players', { body: { name: 'A' }, ...options });
    expect(tally(await times(205, (index) => signUp(`2001:db8::${index}`)))).toEqual({ 201: 200, 429: 5 });
    const refused = await signUp('192.0.2.99, 2001:db8::1', { headers: { 'x-nertz-peer': 'guess' } });
    expect(refused).toMatchObject({ status: 429, body: { code: 'rate_limited' } });
    expect(refused.retryAfter).toBeGreaterThan(3000);
    expect((await request('2001:db8::1', 'POST /V1/Players/', { body: { name: 'A' } })).status).toBe(429);
    expect((await signUp('2001:db8:0:1::1')).status).toBe(201);
    expect((await signUp('2001:db8::1', { headers: { 'x-nertz-peer': await peerSecret() } })).status).toBe(
      201,
    );
    expect(server.logs.match(/"limit":"players","address":"2001:db8::\/64"/g)).toHaveLength(1);
  });

  it('try 100 wrong invite codes, and then not even a right one; right ones are free', async () => {
    const ada = await server.signUp();
    const { id, code } = await server.createMatch(ada, LOBBY);
    const sit = (given) => request('192.0.2.2', `POST /v1/matches/${given}/seats`, ada);
    expect(tally(await times(20, () => sit(code)))).toEqual({ 200: 20 });
    expect(tally(await times(110, () => sit('AAAAAA')))).toEqual({ 404: 100, 429: 10 });
    expect([(await sit(code)).status, (await sit(id)).status]).toEqual([429, 200]);
    expect((await request('192.0.2.2', `GET /v1/matches/${code}`)).status).toBe(429);
  });

  it('ask for the reports of 300 matches, each as often as they like', async () => {
    const ids = Array.from({ length: 301 }, () => randomUUID());
    const ask = (index) => request('192.0.2.3', `GET /v1/matches/${ids[index]}/analysis`);
    expect(tally(await times(300, ask))).toEqual({ 404: 300 });
    expect([(await ask(300)).status, (await ask(300)).status, (await ask(0)).status]).toEqual([
      429, 429, 404,
    ]);
  });

  it('leave a host 200 unfinished matches, until one is ended', async () => {
    const ada = await server.signUp();
    const create = (index) => request(`198.51.100.${index}`, 'POST /v1/matches', { ...ada, body: LOBBY });
    const answers = await times(203, create);
    expect(tally(answers)).toEqual({ 201: 200, 429: 3 });
    await server.as(ada).post(`/v1/matches/${answers[0].body.id}/end`).expect(200);
    expect([(await create(1)).status, (await create(1)).status]).toEqual([201, 429]);
  });

  it('leave a host 50 matches of bots alone, and room for others', async () => {
    const ada = await server.signUp();
    const bots = { seats: [{ kind: 'bot' }, { kind: 'bot' }] };
    const create = (body) => request('192.0.2.8', 'POST /v1/matches', { ...ada, body });
    await times(50, () => create(LOBBY));
    // Their rows are made to look like those of bots' matches, which spares the test a hundred bots.
    await server.backend.query(
      "UPDATE matches SET player_ids = '{}', open = false WHERE id IN (SELECT id FROM matches WHERE host_id = $1 LIMIT 49)",
      [ada.id],
    );
    const last = await create(bots);
    expect([last, await create(bots), await create(LOBBY)].map(({ status }) => status)).toEqual([
      201, 429, 201,
    ]);
    await server.as(ada).post(`/v1/matches/${last.body.id}/end`).expect(200);
  });
});

describe('sockets', () => {
  it('join 32 matches at once and 3000 times a minute, and may still ask for the view', async () => {
    const ada = await server.signUp();
    const ids = await times(33, async () => (await server.createMatch(ada, LOBBY)).id);
    const socket = new RawSocket(server.url, via('192.0.2.9'));
    await socket.connect();
    const join = (matchId, afterSeq) => socket.ask('join', { matchId, afterSeq });
    expect(tally(await times(33, (index) => join(ids[index])))).toEqual({ ok: 32, rate_limited: 1 });
    await times(3000 - 34, () => join(ids[32]));
    expect([await join(ids[0], 0), await join(ids[0], 0), await join(ids[0])]).toMatchObject([
      { ok: true },
      LIMITED,
      { ok: true },
    ]);
  });

  it("number 300 for an address, not counting workers' bots and other gateways", async () => {
    const ada = await server.signUp();
    const watcher = await joined(server, null, (await server.createMatch(ada, LOBBY)).id);
    const connect = (auth) => new RawSocket(server.url).connect(auth);
    expect(tally(await times(299, () => connect()))).toEqual({ ok: 299 });
    expect(await connect({ token: ada.token })).toMatchObject(LIMITED);
    expect(await connect({ peer: 'guess' })).toMatchObject(LIMITED);
    expect(await connect({ token: 'nzbot_guess' })).toMatchObject({ code: 'unauthorized' });
    expect(await connect({ peer: await peerSecret() })).toEqual({ ok: true });
    expect(await new RawSocket(server.url, via('192.0.2.4')).connect()).toEqual({ ok: true });
    const { id } = await server.createMatch(ada, { seats: [{ kind: 'bot' }, { kind: 'bot' }] });
    await watcher.join(id, { afterSeq: 0 });
    await watcher.sees('PlayerArrived', { seat: 1 });
    await server.as(ada).post(`/v1/matches/${id}/end`).expect(200);
    watcher.close();
    await eventually(async () => expect(await connect()).toEqual({ ok: true }));
  });

  it('are refused past 5000 messages at a go, and dropped for a flood', async () => {
    // A busy machine may need longer than the window for them, and then tries again.
    const socket = await eventually(async () => {
      const chatty = new RawSocket(server.url, via('192.0.2.5'));
      await chatty.connect();
      for (let count = 1; count < 5000; count++) chatty.ws.send('42["hello"]');
      const acks = await Promise.all([chatty.ask('hello', {}), chatty.ask('hello', {})]);
      expect(acks).toMatchObject([{ code: 'invalid' }, LIMITED]);
      return chatty;
    });
    for (let count = 0; count < 700; count++) socket.ws.send(`42["${'x'.repeat(60_000)}"]`);
    await socket.closed;
    await eventually(() => expect(server.logs).toContain('"limit":"flood","address":"192.0.2.5"'));
  });
});

(TEST_REDIS_URL ? describe : describe.skip)('with Redis', () => {
  it('are counted across gateways, and once for a forwarded request or a piped socket', async () => {
    const second = new Nertz(['gateway'], { PORT: '0', ...server.backend.env, ...SETTINGS });
    try {
      const [, url] = await second.prints(/running at (\S+)\n/);
      const urls = [server.url, url];
      const ada = await server.signUp();
      const { id, code } = await server.createMatch(ada, LOBBY);
      // A watcher keeps the lobby on the first gateway.
      const watcher = new RawSocket(server.url, via('192.0.2.7'));
      await watcher.connect();
      await watcher.ask('join', { matchId: id });
      const guess = (address, index) =>
        request(address, 'POST /v1/matches/AAAAAA/seats', { ...ada, url: urls[index % 2] });
      expect(tally(await times(104, (index) => guess('192.0.2.6', index)))).toEqual({ 404: 100, 429: 4 });

      // The second gateway reaches the first from loopback, so use up loopback's own allowances.
      await times(100, (index) => guess('127.0.0.1', index));
      expect((await request('192.0.2.7', `POST /v1/matches/${code}/seats`, { ...ada, url })).status).toBe(
        200,
      );
      for (let index = 0; index < 300; index++) await new RawSocket(urls[index % 2]).connect();
      for (const each of urls) expect(await new RawSocket(each).connect()).toMatchObject(LIMITED);
      const piped = new RawSocket(url, via('192.0.2.7'));
      await piped.connect({ token: ada.token });
      expect(await piped.ask('join', { matchId: id })).toMatchObject({ ok: true, seat: 0 });
    } finally {
      await second.signal('SIGKILL');
    }
  });
});
