import { afterAll, beforeAll, beforeEach, expect, it } from '@jest/globals';
import { Queues } from '@nertz/queue';
import { migrate, openDatabase } from '@nertz/store';
import { pino } from 'pino';
import { startEmbedded } from '#nertz/embedded';
import { createApp } from '../../apps/gateway/src/create-app.js';
import { MAX_OWED_JOBS } from '../../apps/gateway/src/load/admission.js';
import { FULL_FROM_SHARE, SHED_FROM_MS, Shedding } from '../../apps/gateway/src/load/shedding.js';
import { Tables } from '../../apps/gateway/src/tables/tables.js';
import { initialisedFolder, removeFolders } from '../embedded/folders.js';
import { dealt, joined, PlainClient } from './plain-client.js';
import { TestServer } from './server.js';

// A real gateway and database in this process, so that the test can say how far behind it is.
const server = new TestServer();
const LOBBY = { seats: [{ kind: 'me' }, { kind: 'open' }] };
let embedded, database, queues, app, lag, crowding;

beforeAll(async () => {
  embedded = await startEmbedded(await initialisedFolder());
  database = await openDatabase(embedded.url, () => {});
  await migrate(database);
  queues = new Queues({ databaseUrl: embedded.url, redisUrl: null }, () => {});
  await queues.ready();
  app = await createApp({
    http: { publicUrl: null, trust: () => false, corsOrigins: '*', signUpCode: null, version: '1' },
    limits: { enforced: false, shedding: true, redisUrl: null },
    cluster: { databaseUrl: embedded.url, dataDir: null, alone: true },
    database,
    queues,
    logger: pino({ level: 'silent' }),
  });
  lag = Object.assign(app.get(Shedding).lag, { sample() {} });
  crowding = Object.assign(app.get(Shedding).crowding, { sample() {} });
  await app.listen(0, '127.0.0.1');
  server.url = await app.getUrl();
  await app.get(Tables).start(server.url);
});
beforeEach(() => void (lag.ms = 0));
afterAll(async () => {
  await app.get(Tables).stop();
  await app.close();
  await queues.close();
  await database.destroy();
  await embedded.stop();
  await removeFolders();
});

it('sheds exports, then watchers, then new matches, and never a move or a returning player', async () => {
  const { id, players } = await dealt(server, 2);
  const outcomes = async () => {
    const back = new PlainClient(server.url, players[1].token);
    const answers = {
      replays: await server.http.get('/v1/replays'),
      hands: await server.http.get('/v1/hands?format=csv'),
      watcher: await new PlainClient(server.url).join(id),
      match: await server.as(players[0]).post('/v1/matches').send(LOBBY),
      replay: await server.http.get(`/v1/matches/${id}/replay`),
      player: await back.join(id, { afterSeq: 1 }),
      move: await back.send({ type: 'turn' }),
    };
    return Object.entries(answers).flatMap(([name, answer]) =>
      answer.ok
        ? []
        : [
            `${name} ${answer.status ?? answer.code} ${answer.headers?.['retry-after'] ?? answer.retryAfterMs}`,
          ],
    );
  };
  const shed = [];
  for (const [ms, ...more] of [
    [SHED_FROM_MS.exports - 1],
    [SHED_FROM_MS.exports, 'replays 503 5', 'hands 503 5'],
    [SHED_FROM_MS.watchers, 'watcher unavailable 5000'],
    [SHED_FROM_MS.matches, 'match 503 5'],
    [60_000],
  ]) {
    lag.ms = ms;
    shed.push(...more);
    expect(await outcomes()).toEqual(shed);
  }
  expect((await server.http.get('/metrics')).text).toContain('nertz_shed_total{work="matches"} 2');
});

it('sends away those who are watching already, but not a host, and lets a guest reach an open place', async () => {
  const { id, players } = await dealt(server, 2);
  const guest = await server.signUp();
  const lobby = await server.createMatch(players[0], LOBBY);
  const host = await joined(server, players[0], id, { watch: true });
  const watcher = await joined(server, guest, id);
  lag.ms = SHED_FROM_MS.watchers;
  expect(await watcher.hears('left')).toEqual({ matchId: id, reason: 'reload' });
  expect(await watcher.join(lobby.id)).toMatchObject({ ok: true });
  expect(await host.join(id, { watch: true })).toMatchObject({ ok: true });
  expect(host.heard.map(({ name }) => name)).not.toContain('left');
});

it("sends away all but two of a host's own watching sockets", async () => {
  const { id, players } = await dealt(server, 2);
  const watching = [];
  while (watching.length < 4) watching.push(await joined(server, players[0], id, { watch: true }));
  lag.ms = SHED_FROM_MS.watchers;
  for (const extra of watching.slice(2)) await extra.hears('left');
  expect(watching.map(({ heard }) => heard.some(({ name }) => name === 'left'))).toEqual([
    false,
    false,
    true,
    true,
  ]);
});

it('keeps a new match of players waiting while the gateway is full, and then opens it', async () => {
  const host = await server.signUp();
  const opened = [];
  crowding.share = FULL_FROM_SHARE;
  const waiting = server.createMatch(host, LOBBY).then(() => opened.push('players'));
  await server.createMatch(host, { seats: [{ kind: 'bot' }, { kind: 'bot' }] });
  expect((await server.http.get('/metrics')).text).toContain(`nertz_crowding_ratio ${FULL_FROM_SHARE}`);
  expect([opened, await database.query('SELECT FROM matches WHERE host_id = $1', [host.id])]).toEqual([
    [],
    [{}],
  ]);
  crowding.share = 0;
  await waiting;
});

it('opens no match while too much work is owed', async () => {
  const host = await server.signUp();
  await database.query(
    "INSERT INTO owed_work (match_id, seq, kind) SELECT gen_random_uuid(), 9, 'facts' FROM generate_series(0, $1)",
    [MAX_OWED_JOBS],
  );
  await server.as(host).post('/v1/matches').send(LOBBY).expect(503).expect('Retry-After', '5');
  await database.query('DELETE FROM owed_work');
  await server.createMatch(host, LOBBY);
});
