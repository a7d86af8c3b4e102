import { beforeAll, beforeEach, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { forgedCursor, junk, mostly, nearly } from './malformed-input.js';
import { dealt, joined } from './plain-client.js';
import { RawSocket } from './raw-socket.js';
import { useServer } from './server.js';

const server = useServer();
const SEED = Number(process.env.MALFORMED_SEED ?? 7);
const RUNS = Number(process.env.MALFORMED_RUNS ?? 30);
const CALM = { rules: { idleResetMs: null } };
const sample = (arbitrary, numRuns) => fc.sample(arbitrary, { seed: SEED, numRuns });

let api, bystanders, finished, mallory;

beforeAll(async () => {
  api = (await server.http.get('/openapi.json').expect(200)).body;
  mallory = await server.signUp('Mallory');
  const bot = { kind: 'bot', level: 'hard', paceMs: 0 };
  const rules = { maxHands: 1, nertzPileSize: 1, countdownMs: 0 };
  finished = await server.createMatch(mallory, { seats: [bot, bot], rules, visibility: 'public' });
  await (await joined(server, null, finished.id, { afterSeq: 0 })).sees('MatchEnded');
});

beforeEach(async () => {
  bystanders = await dealt(server, 2, CALM);
});

/** The other table has logged nothing and lost nobody, it plays on, and the server has logged no error. */
async function expectNoHarm() {
  const [client] = bystanders.clients;
  const dealtAt = (await client.sees('HandDealt')).seq;
  expect(await client.send({ type: 'turn' })).toEqual({ ok: true, seq: dealtAt + 1 });
  expect(server.logs.split('\n').filter((line) => line !== '' && !line.includes('"level":"info"'))).toEqual(
    [],
  );
}

/** A lobby and a hand in play that Mallory hosts, so that her input gets past the first checks. */
async function ownMatches() {
  const rival = await server.signUp();
  const seats = [{ kind: 'me' }, { kind: 'player', playerId: rival.id }];
  const lobby = await server.createMatch(mallory, { seats: [...seats, { kind: 'open' }] });
  const playing = await server.createMatch(mallory, {
    seats,
    rules: { countdownMs: 0, standIn: 'none', jokers: true },
  });
  for (const player of [mallory, rival])
    await (await joined(server, player, playing.id)).send({ type: 'ready' });
  return [lobby, playing];
}

const inUrl = (value) =>
  encodeURIComponent((typeof value === 'string' ? value : JSON.stringify(value)).toWellFormed());
const brokenEscape = fc.constantFrom('%', '%zz', '%00', '%c0%af', '%ed%a0%80', '..%2f..');
const ODD_HEADERS = [
  { accept: 'text/csv' },
  { accept: 'application/x-ndjson' },
  { accept: ';;;q=,/' },
  { 'accept-encoding': 'identity;q=0, ;' },
  { 'content-encoding': 'gzip' },
  { 'content-encoding': 'rot13' },
  { 'content-type': 'application/json; charset=utf-7' },
  { 'content-type': 'application/json; charset=klingon' },
  { 'content-type': '/;=' },
  { authorization: 'Bearer' },
  { authorization: 'Bearer nzbot_\xff' },
  { 'if-none-match': '"', range: 'bytes=9-1' },
  { 'x-forwarded-for': ',,[', 'x-nertz-peer': '', origin: '\xff' },
];

function requestsFor(path, { parameters = [], requestBody }, matches) {
  const playerIds = fc.constantFrom(mallory.id, mallory.id.toUpperCase(), bystanders.players[0].id);
  const matchIds = fc.constantFrom(
    ...matches.flatMap(({ id, code }) => [id, id, id.toUpperCase(), code ?? id]),
  );
  const known = {
    id: path.includes('/players/') ? playerIds : matchIds,
    matchId: matchIds,
    playerId: playerIds,
    hostId: playerIds,
    cursor: forgedCursor,
    seat: fc.constantFrom(0, 1, 2, 3, 7),
  };
  const near = (schema, name) => nearly(schema, api.components.schemas, known, name);
  const text = ({ schema = {}, name }) => mostly(near(schema, name).map(inUrl), brokenEscape, 19);
  const pairs = parameters
    .filter((each) => each.in === 'query')
    .map((each) => text(each).map((value: string) => `${each.name}=${value}`));
  const oddPair = fc.constantFrom('__proto__=1', 'a[b]=c', '=', 'limit[]=1', '%00=%00');
  const schema = requestBody?.content['application/json']?.schema;
  const bytes = fc.oneof(
    junk.map((value) => JSON.stringify(value)),
    fc.uint8Array(),
    fc.constant('['.repeat(60_000)),
  );
  return fc.record({
    places: fc.record(
      Object.fromEntries([...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => [name, text({ name })])),
    ),
    query: fc.array(pairs.length > 0 ? mostly(fc.oneof(...pairs), oddPair) : oddPair, {
      maxLength: pairs.length > 0 ? 3 : 1,
    }),
    body: mostly(
      schema ? near(schema).map((value) => JSON.stringify(value)) : fc.constant(undefined),
      bytes,
      5,
    ),
    headers: mostly(fc.constant({}), fc.constantFrom(...ODD_HEADERS), 4),
  });
}

it('answers every route of the API reference without a 5xx, whatever is sent', async () => {
  const failures = [];
  const statuses = new Set();
  const own = await ownMatches();
  for (const [path, operations] of Object.entries(api.paths)) {
    for (const [method, operation] of Object.entries(operations)) {
      // A route that may end a match gets matches of its own.
      const changesMatches = method !== 'get' && path.includes('/matches/');
      const matches = [...(changesMatches ? await ownMatches() : own), finished, { id: bystanders.id }];
      const send = async ({ places, query, body, headers }) => {
        const url = `${path.replaceAll(/\{(\w+)\}/g, (_all, name) => places[name])}?${query.join('&')}`;
        const { token } = method === 'delete' && path === '/v1/players/me' ? await server.signUp() : mallory;
        const response = await fetch(server.url + url, {
          method: method.toUpperCase(),
          body: method === 'get' ? undefined : body,
          headers: { authorization: `Bearer ${token}`, ...headers },
        });
        const answer = await response.text();
        const isProblem = response.headers.get('content-type')?.startsWith('application/problem+json');
        statuses.add(response.status);
        if (response.status >= 500 || (response.status >= 400 && !isProblem))
          failures.push({ method, url, body, headers, answer });
        if (response.ok && path.endsWith('/token')) mallory.token = JSON.parse(answer).token;
      };
      const requests = sample(
        requestsFor(path, operation, matches),
        operation.parameters?.length || operation.requestBody ? RUNS : 5,
      );
      const together = path.endsWith('/token') ? 1 : 10;
      while (requests.length > 0) await Promise.all(requests.splice(0, together).map(send));
    }
  }
  expect(failures).toEqual([]);
  expect([...statuses]).toEqual(expect.arrayContaining([200, 201, 400, 401, 403, 404, 409]));
  await expectNoHarm();
});

it('acknowledges every socket message, whatever is sent', async () => {
  const matches = [...(await ownMatches()), finished, bystanders];
  const known = {
    matchId: fc.constantFrom(...matches.map(({ id }) => id), matches[1].id, matches[1].id),
    id: fc.string({ minLength: 1 }),
    hand: fc.constantFrom(0, 1, 1, 1),
    card: fc.constantFrom('AH', '2c', '10D', 'KS', 'X1', 'X2:5H'),
    type: fc.constantFrom('ready', 'turn', 'call', 'play', 'move', 'vote'),
  };
  const message = (name, schema) =>
    fc.tuple(fc.constant(name), nearly(api.components.schemas[schema], api.components.schemas, known));
  const messages = fc.oneof(
    { arbitrary: message('command', 'CommandRequest'), weight: 20 },
    { arbitrary: message('join', 'JoinRequest'), weight: 6 },
    { arbitrary: message('leave', 'LeaveRequest'), weight: 1 },
    { arbitrary: fc.tuple(fc.constantFrom('error', 'events', 'probe', '__proto__', '', 7), junk), weight: 1 },
  );
  const socket = new RawSocket(server.url);
  await socket.connect({ token: mallory.token });
  const acks = [];
  // In batches, because the server hangs up on a socket with thousands of messages waiting behind a join.
  for (const all = sample(messages, 40 * RUNS); all.length > 0;)
    acks.push(...(await Promise.all(all.splice(0, 500).map(([name, value]) => socket.ask(name, value)))));
  const outcomes = [...new Set(acks.map(({ code = 'ok' }) => code))];
  expect(outcomes).toEqual(
    expect.arrayContaining(['ok', 'invalid', 'not_joined', 'not_seated', 'wrong_hand']),
  );
  expect(outcomes).not.toContain('unavailable');
  await expectNoHarm();
});

it('outlives broken handshakes and frames', async () => {
  const auths = fc.record({ token: junk, peer: junk, pid: junk, offset: junk }, { requiredKeys: [] });
  for (const auth of sample(auths, RUNS)) {
    const { code } = await new RawSocket(server.url).connect(auth);
    expect(code).toBe((auth.token ?? null) === null ? undefined : 'unauthorized');
  }
  const heads = [
    '',
    '0',
    '1',
    '2',
    '3',
    '4',
    '40',
    '41',
    '42',
    '421',
    '43',
    '430',
    '44',
    '451-',
    '461-',
    '42/x,',
    '40/x,',
    '9',
  ];
  const names = ['error', 'disconnect', 'connect', 'newListener', 'join', 'command', null, {}];
  const payload = fc.oneof(
    junk,
    fc.tuple(fc.constantFrom(...names), junk),
    fc.constant(['join', { _placeholder: true, num: 0 }]),
  );
  const frame = fc.oneof(
    {
      arbitrary: fc
        .tuple(fc.constantFrom(...heads), payload)
        .map(([head, value]) => head + JSON.stringify(value)),
      weight: 8,
    },
    { arbitrary: fc.oneof(fc.uint8Array(), fc.constant('4'.repeat(70_000))), weight: 1 },
  );
  const deep = `421["join",${'['.repeat(30_000)}${']'.repeat(30_000)}]`;
  const scripts = [
    ...names.map((name) => [`42${JSON.stringify([name])}`]),
    [deep],
    [`451-${deep.slice(2)}`, new Uint8Array(1)],
    ...sample(fc.array(frame, { minLength: 1, maxLength: 3 }), 4 * RUNS),
  ];
  for (const frames of scripts) {
    const socket = new RawSocket(server.url);
    await socket.connect();
    for (const each of frames) socket.ws.send(each);
    socket.ws.close();
    await socket.closed;
  }
  await expectNoHarm();
});
