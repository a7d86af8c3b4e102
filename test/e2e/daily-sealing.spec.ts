import { readFileSync } from 'node:fs';
import { beforeAll, expect, it } from '@jest/globals';
import { clockAt } from '../releases/clock.js';
import { type Account, eventsOf, useArchive } from './analytics-archive.js';
import { playedAttempt } from './daily-attempts.js';
import { joined, PlainClient } from './plain-client.js';
import { eventually, useServer } from './server.js';

const TODAY = '2027-03-10';
const CARD = /(?<![\w-])[A2-9TJQK][CDHS](?![\w-])/;

const settings = clockAt(Date.parse(`${TODAY}T12:00Z`));
const server = useServer(settings);
const archive = useArchive(server);

let finisher: Account, quitter: Account, midway: Account;
let finished: string, resigned: string, inPlay: string, seed: string, tournamentId: string, api;

async function dealtAttempt(player: Account) {
  const { id } = (await server.as(player).post('/v1/daily/attempts').expect(201)).body;
  const table = await joined(server, player, id);
  await table.send({ type: 'ready' });
  await table.sees('HandDealt');
  return table;
}

beforeAll(async () => {
  [finisher, quitter, midway] = [await server.signUp(), await server.signUp(), await server.signUp()];
  const played = await playedAttempt(archive, finisher, TODAY);
  [{ matchId: finished, seed }] = eventsOf('MatchCreated', played);
  const quitting = await dealtAttempt(quitter);
  await quitting.send({ type: 'resign' });
  [resigned, inPlay] = [quitting.matchId, (await dealtAttempt(midway)).matchId];
  tournamentId = (await server.as(finisher).post('/v1/tournaments').send({ title: 'Cup', league: 'cups' }))
    .body.id;
  await archive.release();
  api = (await server.http.get('/openapi.json')).body;
});

const practice = (matchId: string) => ({
  deal: { matchId, hand: 1 },
  seats: [{ kind: 'me' }, { kind: 'bot' }, { kind: 'bot' }, { kind: 'bot' }],
});

/** How an outsider would try each route on a match: its queries, or its body.  */
const routesTo = (matchId: string): Record<string, (string | object)[]> => ({
  'GET /healthz': [''],
  'GET /readyz': [''],
  'GET /metrics': [''],
  'GET /v1/server': [''],
  'PUT /v1/session': [''],
  'GET /v1/session': [''],
  'DELETE /v1/session': [''],
  'GET /v1/daily': ['', `date=${TODAY}`],
  'POST /v1/daily/attempts': [''],
  'GET /v1/hands': [`matchId=${matchId}`, `playerId=${finisher.id}`, ''],
  'GET /v1/replays': [`matchId=${matchId}`, `playerId=${finisher.id}`, ''],
  'GET /v1/results': ['ratings=true'],
  'GET /v1/leaderboard': [''],
  'GET /v1/matches': [''],
  'POST /v1/matches': [practice(matchId)],
  'GET /v1/matches/{id}': ['ratings=true'],
  'GET /v1/matches/{id}/replay': [''],
  'GET /v1/matches/{id}/view': ['', 'seq=6'],
  'GET /v1/matches/{id}/analysis': ['', 'hand=1'],
  'GET /v1/matches/{id}/stakes': [''],
  'PATCH /v1/matches/{id}': [{ visibility: 'public' }],
  'POST /v1/matches/{id}/seats': [{}],
  'PUT /v1/matches/{id}/seats/{seat}': [{ kind: 'me' }],
  'DELETE /v1/matches/{id}/seats/{seat}': [''],
  'POST /v1/matches/{id}/start': [''],
  'POST /v1/matches/{id}/pause': [''],
  'POST /v1/matches/{id}/resume': [''],
  'POST /v1/matches/{id}/end': [''],
  'POST /v1/matches/{id}/rematch': [''],
  'POST /v1/matches/{id}/decline': [''],
  'GET /v1/tournaments': [''],
  'POST /v1/tournaments': [{ title: 'Cup' }],
  'GET /v1/tournaments/{id}': [''],
  'PATCH /v1/tournaments/{id}': [{ title: 'Cup' }],
  'GET /v1/tournaments/{id}/standings': [''],
  'POST /v1/tournaments/{id}/entries': [''],
  'PATCH /v1/tournaments/{id}/entries/{playerId}': [{ nertzPileSize: null }],
  'DELETE /v1/tournaments/{id}/entries/{playerId}': [''],
  'POST /v1/tournaments/{id}/start': [''],
  'POST /v1/tournaments/{id}/pause': [''],
  'POST /v1/tournaments/{id}/resume': [''],
  'POST /v1/tournaments/{id}/end': [''],
  'GET /v1/leagues/{organiserId}/{league}': [''],
  'POST /v1/players': [{ name: 'Eve' }],
  'GET /v1/players/{id}': [''],
  'GET /v1/players/{id}/analytics': ['', 'groupBy=day', 'groupBy=match'],
  'GET /v1/players/{id}/ratings': [''],
  'GET /v1/players/{id}/coach': ['', 'seeded=true'],
  'GET /v1/players/me': [''],
  'GET /v1/players/me/drills': [''],
  'POST /v1/drills/{id}/answers': [{ move: { type: 'turn' } }],
  'PATCH /v1/players/me': [{ name: 'Eve' }],
  'GET /v1/players/me/inbox': [''],
  'POST /v1/players/me/token': [''],
  'DELETE /v1/players/me': [''],
});

/** The same for each socket message. */
const messagesTo = (matchId: string): Record<string, object[]> => ({
  join: [{ matchId }, { matchId, watch: true, views: true }, { matchId, afterSeq: 0 }],
  command: [{ matchId, id: 'peek', hand: 1, type: 'turn' }],
  react: [{ matchId, reaction: api.components.schemas.ReactRequest.properties.reaction.enum[0] }],
  inbox: [{}],
  seek: [{}],
  unseek: [{}],
  follow: [{ tournamentId }],
  unfollow: [{ tournamentId }],
  ping: [{}],
  leave: [{ matchId }],
});

/** Simulated drills have cards of their own. */
const ownDrillsIn = (text: string) =>
  JSON.stringify(JSON.parse(text).items.filter(({ source }) => source !== 'simulated'));

/** How many of the finisher's hands the coach and the drills take in. */
const studied = async () => ({
  coach: (await server.as(finisher).get('/v1/players/me/coach').expect(200)).body.hands,
  drills: (await server.as(finisher).get('/v1/players/me/drills').expect(200)).body.pending,
});

/** Every route's answers, in every format that it has. */
async function walkRoutes(caller: Account | null, matchId: string) {
  const ids = { matches: matchId, players: finisher.id, tournaments: tournamentId, drills: `${matchId}-9` };
  const parts = { seat: 1, playerId: 'me', organiserId: finisher.id, league: 'cups' };
  const answers: [road: string, text: string][] = [];
  for (const [road, tries] of Object.entries(routesTo(matchId))) {
    const [method, route] = road.split(' ');
    const path = route.replaceAll(/{(\w+)}/g, (_all, name) =>
      name === 'id' ? ids[route.split('/')[2]] : parts[name],
    );
    const types = Object.keys(
      api.paths[route][method.toLowerCase()].responses[200]?.content ?? { '*/*': {} },
    );
    for (const [tried, accept] of tries.flatMap((each) => types.map((type) => [each, type]))) {
      const [query, body] = typeof tried === 'string' ? [tried] : ['', JSON.stringify(tried)];
      // The caller is needed again.
      const sender = caller && road === 'DELETE /v1/players/me' ? await server.signUp() : caller;
      const headers = { accept, ...(sender && { authorization: `Bearer ${sender.token}` }) };
      const answer = await fetch(`${server.url}${path}?${query}`, { method, headers, body });
      const text = await answer.text();
      // A try that is malformed, or breaks the server, would prove nothing.
      if (answer.status === 400 || answer.status >= 500) throw new Error(`${road}: ${text}`);
      if (route.endsWith('/token') && answer.ok) caller.token = JSON.parse(text).token;
      answers.push([road, route.endsWith('/drills') && answer.ok ? ownDrillsIn(text) : text]);
    }
  }
  return answers;
}

async function walkMessages(caller: Account | null, matchId: string) {
  const socket = new PlainClient(server.url, caller?.token);
  for (const [name, tries] of Object.entries(messagesTo(matchId)))
    for (const message of tries)
      expect(await socket.ask(name, message)).not.toMatchObject({ code: 'invalid' });
  socket.close();
  return socket.heard.map(({ name, message }) => [name, JSON.stringify(message)]);
}

const showing = (answers: string[][]) => [
  ...new Set(answers.filter(([, text]) => CARD.test(text) || text.includes(seed)).map(([road]) => road)),
];

it('leaves no route or socket message out of the walk', () => {
  const routes = Object.entries(api.paths).flatMap(([route, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${route}`),
  );
  expect(new Set(Object.keys(routesTo(finished)))).toEqual(new Set(routes));
  const [protocol] = /interface ClientMessages {[^]*?\n}/.exec(
    readFileSync('libs/protocol/src/socket-messages.ts', 'utf8'),
  );
  const walked = new Set(Object.keys(messagesTo(finished)));
  expect(walked).toEqual(new Set(protocol.match(/(?<=^ {2})\w+(?=:)/gm)));
  expect(walked).toEqual(new Set(api.info.description.match(/(?<=to server \| `)\w+/g)));
});

it('shows an outsider no card of an open day, by any route, export or socket message', async () => {
  for (const caller of [null, await server.signUp(), quitter, midway]) {
    const own = new Map([
      [quitter, resigned],
      [midway, inPlay],
    ]).get(caller);
    const all = [finished, resigned, inPlay];
    for (const id of all) expect(showing(await walkRoutes(caller, id))).toEqual([]);
    for (const id of all.filter((each) => each !== own))
      expect(showing(await walkMessages(caller, id))).toEqual([]);
  }
});

it('finds the cards by the same walk for someone who has played all three hands', async () => {
  await eventually(() => server.as(finisher).get(`/v1/matches/${finished}/analysis?hand=1`).expect(200));
  expect(showing(await walkRoutes(finisher, resigned))).toEqual([
    'GET /v1/replays',
    'GET /v1/matches/{id}/replay',
    'GET /v1/matches/{id}/view',
  ]);
  expect(showing(await walkMessages(finisher, inPlay))).toContain('join ack');
  expect(await studied()).toEqual({ coach: 0, drills: 0 });
});

it('lets a player who resigned join their own match, and see only what lay face up', async () => {
  expect(JSON.stringify(await walkMessages(quitter, resigned))).not.toContain(seed);
  const { events } = await joined(server, quitter, resigned, { afterSeq: 0 });
  const faceDown = { nertz: { count: 13 }, stock: { count: 35 } };
  expect(events.filter(({ type }) => type === 'HandDealt')).toMatchObject([
    { hand: 1, layouts: [faceDown, faceDown, faceDown, faceDown] },
  ]);
});

it("deals a rematch from a new seed, and today's cards to nobody again", async () => {
  const { commitment } = (await server.http.get(`/v1/matches/${resigned}`)).body;
  const { body: rematch } = await server.as(quitter).post(`/v1/matches/${resigned}/rematch`).expect(201);
  expect(rematch).toMatchObject({ origin: { kind: 'host' }, title: null });
  expect(rematch.commitment).not.toBe(commitment);
  const { body } = await server.as(finisher).post('/v1/matches').send(practice(finished)).expect(403);
  expect(body).toMatchObject({ code: 'sealed', field: 'deal.matchId' });
});

it("lets no cache pass a finisher's replay on", async () => {
  const path = `/v1/matches/${finished}/replay`;
  const { headers } = await server
    .as(finisher)
    .get(path)
    .expect(200)
    .expect('Vary', /Authorization/);
  expect(headers['cache-control'] ?? '').not.toMatch(/public|max-age/);
  const refused = await server.as(quitter).get(path).set('If-None-Match', headers.etag).expect(403);
  expect(refused.body.code).toBe('sealed');
  expect(refused.headers.etag).not.toBe(headers.etag);
});

it('opens a day to everyone once it closes, abandons what is unfinished, and deals anew', async () => {
  await server.process.signal('SIGTERM');
  Object.assign(settings, clockAt(Date.parse('2027-03-11')));
  await server.start();
  await server.http.get(`/v1/matches/${finished}/replay`).expect(200);
  await joined(server, null, resigned);
  expect(await studied()).toEqual({ coach: 3, drills: 3 });
  await server.as(quitter).post('/v1/matches').send(practice(finished)).expect(201);
  const { commitment } = await eventually(async () => {
    const { body } = await server.http.get(`/v1/matches/${inPlay}`);
    expect(body.status).toBe('abandoned');
    return body;
  });
  const { body: yesterday } = await server.as(midway).get('/v1/daily?date=yesterday');
  expect(yesterday).toMatchObject({ date: TODAY, closed: true, mine: { status: 'late' } });
  const { body: next } = await server.as(finisher).post('/v1/daily/attempts').expect(201);
  expect(next.commitment).not.toBe(commitment);
  // Yesterday's three hands open nothing of today.
  await server.as(finisher).get(`/v1/matches/${next.id}/view`).expect(403);
});
