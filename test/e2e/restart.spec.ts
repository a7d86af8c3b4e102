import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { describe, expect, it } from '@jest/globals';
import { freePort } from '../free-port.js';
import { TEST_DATABASE_URL } from './backend.js';
import { joined, PlainClient, seedWhere } from './plain-client.js';
import { runNertz } from './process.js';
import { eventually, useServer } from './server.js';

const server = useServer({ PORT: await freePort() });

it('carries on with its matches after kill -9, bots included, and applies a resent command once', async () => {
  const ada = await server.signUp();
  const bot = { kind: 'bot', level: 'hard', paceMs: 100 };
  const { id } = await server.createMatch(ada, {
    seats: [{ kind: 'me' }, { ...bot, nertzPileSize: 20 }],
    rules: { countdownMs: 0 },
    seed: seedWhere({}, ({ work }) => work.flat().includes('AH')),
  });
  const before = await joined(server, ada, id, { afterSeq: 0 });
  await before.send({ type: 'ready' });
  await before.sees('StockTurned', { seat: 1 });
  const unwatched = await server.createMatch(ada, {
    seats: [bot, bot],
    rules: { maxHands: 1, nertzPileSize: 2 },
  });
  const ids = Array.from({ length: 60 }, (_, index) => `turn-${index}`);
  const acks = await Promise.all(ids.slice(0, 20).map((each) => before.send({ type: 'turn', id: each })));
  // These are in flight when the server dies, so any number of them may have been logged.
  for (const each of ids.slice(20)) void before.send({ type: 'turn', id: each });
  await server.kill();

  await server.start();
  const after = new PlainClient(server.url, ada.token);
  await after.join(id, { afterSeq: 0 });
  expect(after.events.slice(0, before.events.length)).toEqual(before.events);
  const resumed = await after.sees('MatchResumed');
  const resent = await Promise.all(ids.map((each) => after.send({ type: 'turn', id: each })));
  expect(resent.slice(0, 20)).toEqual(acks);
  expect(after.events.map(({ commandId }) => commandId).filter((each) => ids.includes(each))).toEqual(ids);
  await eventually(() =>
    expect(
      after.events.some(({ seq, seat, commandId }) => seq > resumed.seq && seat === 1 && commandId),
    ).toBe(true),
  );
  await eventually(async () => {
    expect((await server.http.get(`/v1/matches/${unwatched.id}`)).body.status).toBe('finished');
  });
});

(TEST_DATABASE_URL ? describe.skip : describe)('on the embedded database', () => {
  it('answers a request that came while it was still starting', async () => {
    await server.kill();
    const starting = server.start();
    const socket = await eventually(async () => {
      const attempt = connect(Number(new URL(server.url).port), '127.0.0.1');
      await once(attempt, 'connect');
      return attempt;
    });
    expect(server.process.stdout).not.toContain('running');
    socket.write('GET /readyz HTTP/1.1\r\nHost: nertz\r\nConnection: close\r\n\r\n');
    expect(await text(socket)).toMatch(/^HTTP\/1.1 200/);
    await starting;
  });
});

it('gives the operator a new token for a player, while it is serving', async () => {
  const player = await server.signUp('Forgetful');
  const { code, stdout } = await runNertz(['token', 'Forgetful'], server.backend.env);
  expect(code).toBe(0);
  await server.as(player).get('/v1/players/me').expect(401);
  expect((await server.as({ token: stdout.trim() }).get('/v1/players/me')).body.id).toBe(player.id);
});

it('stops cleanly on Ctrl-C in mid-hand, telling its players to join again', async () => {
  const ada = await server.signUp();
  const { id } = await server.createMatch(ada, { seats: [{ kind: 'me' }, { kind: 'bot' }] });
  const client = await joined(server, ada, id);
  await client.sees('PlayerArrived', { seat: 1 });
  await client.send({ type: 'ready' });
  const logged = server.process.stderr;
  expect(await server.process.signal('SIGINT')).toBe(0);
  expect(await client.hears('left')).toEqual({ matchId: id, reason: 'reload' });
  expect(JSON.parse(server.process.stderr.slice(logged.length))).toMatchObject({
    level: 'info',
    msg: 'Stopping',
  });
});
