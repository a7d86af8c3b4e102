import { describe, expect, it } from '@jest/globals';
import { dealt, joined, seedWhere } from './plain-client.js';
import { runNertz } from './process.js';
import { RawSocket } from './raw-socket.js';
import { scrape } from './scrape.js';
import { eventually, useServer } from './server.js';

const FRIEND = 'https://league.example';
const STRANGER = 'https://stranger.example';
const CODE = 'purple-otter';
const server = useServer({
  LOG_LEVEL: 'trace',
  NERTZ_SIGN_UP_CODE: CODE,
  NERTZ_CORS_ORIGINS: `${FRIEND}/, https://other.example`,
});

describe('a browser', () => {
  it('is given a strict policy that still works over plain HTTP', async () => {
    for (const path of ['/', '/v1/matches', '/v1/nothing', '/docs']) {
      const { headers } = await server.http.get(path);
      const policy = headers['content-security-policy'];
      expect(policy.split(';')).toEqual(
        expect.arrayContaining(["default-src 'self'", "script-src 'self'", "frame-ancestors 'none'"]),
      );
      expect(policy).not.toContain('upgrade-insecure-requests');
      expect(policy.includes('unsafe')).toBe(path === '/docs');
      expect(headers).toMatchObject({
        'x-content-type-options': 'nosniff',
        'referrer-policy': 'no-referrer',
      });
      expect(headers).not.toHaveProperty('strict-transport-security');
    }
    const { headers } = await server.http.get('/healthz').set('Host', 'a; script-src *').expect(200);
    expect(headers['content-security-policy']).not.toContain('*');
  });

  it('may use the API and the socket only from the listed sites and our own', async () => {
    const preflight = (origin) =>
      server.http.options('/v1/matches').set({
        origin,
        'access-control-request-method': 'POST',
        'access-control-request-headers': 'authorization',
      });
    expect((await preflight(FRIEND).expect(204)).headers).toMatchObject({
      'access-control-allow-origin': FRIEND,
      'access-control-allow-headers': 'authorization',
    });
    expect((await preflight(STRANGER)).headers).not.toHaveProperty('access-control-allow-origin');
    await server.http.get('/v1/nothing').set('Origin', FRIEND).expect('Access-Control-Allow-Origin', FRIEND);
    const connect = (origin) => new RawSocket(server.url, { origin }).connect();
    expect(await Promise.all([FRIEND, server.url, STRANGER, 'null'].map(connect))).toMatchObject([
      { ok: true },
      { ok: true },
      { code: 'unauthorized' },
      { code: 'unauthorized' },
    ]);
  });
});

describe('the session cookie', () => {
  const cookieOf = ({ token }) => ({ cookie: `nertz=${token}` });
  const DROPPED = /^nertz=; Path=\/v1\/session; Expires=Thu, 01 Jan 1970/;

  it('keeps a token, gives it back and drops it, and opens no other route', async () => {
    const ada = await server.signUp();
    await server.http.put('/v1/session').set(cookieOf(ada)).expect(401);
    await server.http.get('/v1/session').expect(204).expect('Cache-Control', 'no-store');
    const kept = await server.as(ada).put('/v1/session').expect(204);
    const given = await server.http.get('/v1/session').set(cookieOf(ada)).expect(200, ada);
    for (const { headers } of [kept, given]) {
      expect(headers['cache-control']).toBe('no-store');
      expect(headers['set-cookie'][0].replace(/Expires=.*?; /, '')).toBe(
        `nertz=${ada.token}; Max-Age=34560000; Path=/v1/session; HttpOnly; SameSite=Strict`,
      );
    }
    await server.http.get('/v1/players/me').set(cookieOf(ada)).expect(401);
    await server.http.delete('/v1/session').expect(204).expect('Set-Cookie', DROPPED);
    await server.as(ada).post('/v1/players/me/token').expect(200);
    await server.http.get('/v1/session').set(cookieOf(ada)).expect(401).expect('Set-Cookie', DROPPED);
  });

  it('is closed to every other origin, even one that may use the API', async () => {
    const ada = await server.signUp();
    const others = [FRIEND, 'http://127.0.0.1:1', 'null'].map((origin) => ({ origin }));
    for (const from of [...others, { 'sec-fetch-site': 'same-site' }, { 'sec-fetch-site': 'cross-site' }]) {
      for (const method of ['get', 'put', 'delete', 'options']) {
        const { status, headers } = await server
          .as(ada)
          [method]('/v1/Session/')
          .set({ ...from, ...cookieOf(ada) });
        expect(status).toBe(method === 'options' ? 405 : 403);
        expect(Object.keys(headers).filter((name) => /^(set-cookie|access-control)/.test(name))).toEqual([]);
      }
    }
    await server.as(ada).put('/v1/session').set('Origin', server.url).expect(204);
  });
});

it('signs up only those who know the code, and never logs it', async () => {
  expect((await server.http.get('/v1/server')).body.needsSignUpCode).toBe(true);
  const signUp = (code) => server.http.post('/v1/players').send({ name: 'Eve', code });
  for (const code of [undefined, 'purple-stoat'])
    expect((await signUp(code).expect(403)).body).toMatchObject({ code: 'code_needed', field: 'code' });
  await signUp(' Purple Otter ').expect(201);
  const bot = (...flags) => runNertz(['bot', 'K7QX2M', '--url', server.url, ...flags]);
  expect((await bot()).stderr).toContain('--sign-up-code');
  expect((await bot('--sign-up-code', CODE)).stdout).toContain('Signed up as Guest bot');
  expect(server.logs).not.toMatch(/purple/i);
});

describe('a player', () => {
  it("cannot move another seat's cards", async () => {
    const seed = seedWhere({}, ({ work }) => work.flat().includes('AH'));
    const { players, clients } = await dealt(server, 2, { seed });
    const [owner, rival] = clients;
    const before = owner.view;
    expect(JSON.stringify(before.seats[1])).not.toContain('"AH"');
    expect(await rival.send({ type: 'play', card: 'AH' })).toMatchObject({ code: 'card_not_free' });
    expect(await rival.send({ type: 'move', card: 'AH', pile: 0 })).toMatchObject({ code: 'card_not_free' });
    for (const claim of [{ seat: 0 }, { playerId: players[0].id }]) {
      expect(await rival.send({ type: 'play', card: 'AH', ...claim })).toMatchObject({ code: 'invalid' });
      expect(await rival.join(rival.matchId, claim)).toMatchObject({ code: 'invalid' });
    }
    expect((await owner.join(owner.matchId)).view.seats).toEqual(before.seats);
    expect(await owner.send({ type: 'play', card: 'AH' })).toMatchObject({ ok: true });
  });

  it("cannot use the host's controls", async () => {
    const [host, guest] = [await server.signUp('Host'), await server.signUp('Guest')];
    const match = await server.createMatch(host, {
      seats: [{ kind: 'me' }, { kind: 'player', playerId: guest.id }, { kind: 'open' }],
    });
    const controls: [string, string, object?][] = [
      ['patch', '', { title: 'Mine now' }],
      ['put', '/seats/0', { kind: 'bot' }],
      ['delete', '/seats/0'],
      ...['start', 'pause', 'resume', 'end', 'rematch'].map((name) => ['post', `/${name}`]),
    ];
    for (const [method, path, body] of controls) {
      const url = `/v1/matches/${match.id}${path}`;
      expect((await server.as(guest)[method](url).send(body).expect(403)).body.code).toBe('not_host');
      await server.http[method](url).send(body).expect(401);
    }
    await server.http.get(`/v1/matches/${match.id}`).expect(200, match);
  });
});

it('drops clients that stop reading, and still gives a whole log to one that reads', async () => {
  const { id, clients } = await dealt(server, 2);
  await Promise.all(Array.from({ length: 1500 }, () => clients[0].send({ type: 'turn' })));
  // One asks for long catch-ups, which are sent one by one, and the other for short ones, which pile up.
  const stopReading = async (afterSeq: number) => {
    const slow = new RawSocket(server.url);
    await slow.connect();
    slow.ws.pause();
    // It answers pings unseen, so the heartbeat alone would keep it for ever.
    const pongs = setInterval(() => slow.ws.send('3'), 500).unref();
    for (let count = 0; count < 200; count++) void slow.ask('join', { matchId: id, afterSeq });
    await eventually(async () =>
      expect((await scrape(server.url))['nertz_limited_total{limit="backlog"}']).toBe(2),
    );
    slow.ws.resume();
    await slow.closed;
    clearInterval(pongs);
  };
  await Promise.all([0, 600].map(stopReading));
  expect((await joined(server, null, id, { afterSeq: 0 })).events.length).toBeGreaterThan(1500);
  expect(await clients[0].send({ type: 'turn' })).toMatchObject({ ok: true });
});

it('logs requests and failures without tokens, seeds, invite codes or unlisted ids', async () => {
  const ada = await server.signUp();
  const order = { seats: [{ kind: 'me' }, { kind: 'open' }], seed: 'a-secret-seed', title: 'Doomed' };
  const { id, code } = await server.createMatch(ada, { ...order, title: 'Fine' });
  await server.as(ada).post(`/v1/matches/${code}/seats`).expect(200);
  await server.http.get(`/v1/matches/${id}?token=${ada.token}`);
  await server.http.get(`/${ada.token}`);
  // Postgres quotes a row that it refuses, and the driver keeps the statement's values.
  await server.backend.query("ALTER TABLE events ADD CHECK (body::text NOT LIKE '%Doomed%')");
  await server.as(ada).post('/v1/matches').send(order).expect(500);
  await eventually(() => expect(server.logs).toContain('"status":500'));
  const lines = server.logs
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(lines).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ msg: 'Started', role: 'serve', url: server.url }),
      expect.objectContaining({ route: '/v1/matches/:id/seats', status: 200, ms: expect.any(Number) }),
      expect.objectContaining({ level: 'error', route: '/v1/matches' }),
    ]),
  );
  expect([ada.token, order.seed, code, id].filter((secret) => server.logs.includes(secret))).toEqual([]);
});

it('names a wrong proxy, origin or code setting', async () => {
  const { code, stderr } = await runNertz(['migrate'], {
    NERTZ_TRUSTED_PROXIES: 'everyone',
    NERTZ_CORS_ORIGINS: 'league.example',
    NERTZ_SIGN_UP_CODE: ' - ',
  });
  expect(code).toBe(1);
  expect(stderr).toMatch(
    /^nertz: NERTZ_TRUSTED_PROXIES must be .*; NERTZ_CORS_ORIGINS must be .*; NERTZ_SIGN_UP_CODE must .*\n$/,
  );
});
