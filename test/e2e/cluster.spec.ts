import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { Server } from 'socket.io';
import { WebSocketServer } from 'ws';
import { MOVED } from '../../apps/gateway/src/tables/peer-request.js';
import { startRelay } from '../client/relay.js';
import { freePort } from '../free-port.js';
import { clockAt } from '../releases/clock.js';
import { BRIEF_MATCH, Cluster, describeCluster } from './cluster.js';
import { longMatch } from './long-match.js';
import { dealt, joined, PlainClient } from './plain-client.js';
import { eventually } from './server.js';

const TURN = { type: 'turn' };

describeCluster('two gateways', () => {
  const cluster = new Cluster();
  const query = (text: string, ...values: unknown[]) => cluster.backend.query(text, values);
  let owner, other;

  beforeAll(async () => {
    await cluster.start();
    [owner, other] = await Promise.all([cluster.gateway(), cluster.gateway()]);
    // No job may depend on the worker's clock agreeing with a gateway's.
    await cluster.worker(other, clockAt(Date.now() + 120_000));
  });
  afterAll(() => cluster.stop());

  const joinsAgain = (client, matchId: string) =>
    eventually(async () => expect(await client.join(matchId)).toMatchObject({ ok: true }));

  it('give a piped socket the same events, each before its answer, and apply its resent commands once', async () => {
    const { id, players, clients } = await dealt(owner, 2);
    const { epoch } = await cluster.head(id);
    const first = await clients[1].send({ ...TURN, id: 'before' });
    const piped = await joined(other, players[1], id, { afterSeq: 0 });
    expect(await clients[1].hears('left')).toMatchObject({ reason: 'displaced' });
    expect(await piped.send({ ...TURN, id: 'before' })).toEqual(first);
    const ids = Array.from({ length: 40 }, (_, index) => `turn-${index}`);
    const shown = [];
    const send = (each) =>
      piped.ask('command', { ...TURN, matchId: id, hand: 1, id: each }, (ack) =>
        shown.push(ack.seq <= piped.view.seq),
      );
    await Promise.all(ids.map(send));
    expect(shown).toEqual(ids.map(() => true));
    expect(piped.events.map(({ commandId }) => commandId).slice(-40)).toEqual(ids);
    await eventually(() => expect(clients[0].view).toEqual(piped.view));
    expect(await cluster.head(id)).toEqual({ epoch, url: owner.url });
  });

  it('reach a gateway whose address has a path', async () => {
    const PORT = String(await freePort());
    const url = `http://127.0.0.1:${PORT}/nertz`;
    const mounted = await cluster.gateway({ PORT, NERTZ_PUBLIC_URL: url, NERTZ_ADVERTISE_URL: url });
    const { id, players } = await dealt(mounted, 2);
    expect(await (await joined(other, players[1], id)).send(TURN)).toMatchObject({ ok: true });
    await other.as(players[0]).post(`/v1/matches/${id}/end`).expect(200);
    expect(await cluster.head(id)).toMatchObject({ url });
    await mounted.process.signal('SIGTERM');
  });

  it("show a new name at each other's tables, and at one that neither has in memory", async () => {
    const { players, clients } = await dealt(owner, 2);
    const leaving = await cluster.gateway();
    const lobby = await leaving.createMatch(players[1], { seats: [{ kind: 'me' }, { kind: 'open' }] });
    await leaving.process.signal('SIGTERM');
    await other.as(players[1]).patch('/v1/players/me').send({ name: 'Bea' }).expect(200);
    await clients[0].sees('PlayerRenamed', { name: 'Bea' });
    const { body } = await owner.http.get(`/v1/matches/${lobby.id}`).expect(200);
    expect(body.seats[0].players[0].name).toBe('Bea');
  });

  it('catch a piped socket up on a long match', async () => {
    const { id, clients } = await longMatch(owner);
    const piped = await joined(other, null, id, { afterSeq: 0 });
    expect(piped.events.map(({ seq }) => seq)).toEqual(piped.events.map((_event, index) => index + 1));
    expect(piped.events.slice(-clients[0].events.length)).toEqual(clients[0].events);
  });

  it('probe a piped player end to end', async () => {
    const { id, players, clients } = await dealt(owner, 2);
    const relay = await startRelay(other.url, { roundTripMs: 160 });
    await joined(relay, players[1], id);
    const isFar = ({ playerId, rttMs }) => playerId === players[1].id && rttMs >= 150;
    const timing = await clients[0].hears('timing', (message) => message.players.some(isFar));
    expect(timing.delayMs).toBeGreaterThanOrEqual(150);
    await relay.close();
  });

  it('tell the owner whether a piped player left or dropped', async () => {
    const { id, players, clients } = await dealt(owner, 3);
    const [leaver, dropper] = await Promise.all([1, 2].map((seat) => joined(other, players[seat], id)));
    await leaver.ask('leave', { matchId: id });
    dropper.close();
    expect(await clients[0].sees('PlayerLeft', { seat: 1 })).toMatchObject({ reason: 'left' });
    expect(await clients[0].sees('PlayerLeft', { seat: 2 })).toMatchObject({ reason: 'dropped' });
  });

  it('forward REST writes and their refusals, and pass on the notice of a rematch', async () => {
    const [ada, bo] = [await owner.signUp('Ada'), await other.signUp('Bo')];
    const { id, code } = await owner.createMatch(ada, { seats: [{ kind: 'me' }, { kind: 'open' }] });
    const path = `/v1/matches/${id}`;
    // An empty lobby is let go at any moment, and whichever gateway is asked next would own it.
    await joined(owner, ada, id);
    const { epoch } = await cluster.head(id);
    const watcher = await joined(other, null, id);
    expect((await other.as(bo).post(`/v1/matches/${code}/seats`)).body).toEqual({ matchId: id, seat: 1 });
    expect((await other.as(ada).patch(path).send({ title: '名前' }).expect(200)).body.title).toBe('名前');
    const refused = await other.as(bo).post(`${path}/end`).expect(403);
    expect([refused.type, refused.body.code]).toEqual(['application/problem+json', 'not_host']);
    await other.as(ada).post(`${path}/end`).expect(200);
    const rematch = await other.as(ada).post(`${path}/rematch`).expect(201);
    expect(await watcher.hears('rematch')).toEqual({ matchId: id, rematchId: rematch.body.id });
    expect(await cluster.head(id)).toEqual({ epoch, url: owner.url });
  });

  it('let go of a table for each other, unless someone is at it', async () => {
    const ada = await owner.signUp();
    const { id } = await owner.createMatch(ada, { seats: [{ kind: 'me' }, { kind: 'open' }] });
    const [{ secret }] = await query('SELECT secret FROM gateways WHERE url = $1', owner.url);
    const release = async () =>
      (await owner.http.post(`/peer/tables/${id}/release`).set('x-nertz-peer', secret)).body;
    const watcher = await joined(owner, null, id);
    expect(await release()).toEqual({ released: false });
    await watcher.ask('leave', { matchId: id });
    expect(await release()).toEqual({ released: true });
    expect(await cluster.head(id)).toMatchObject({ url: null });
  });

  it('open one rematch, when both are asked at once', async () => {
    const ada = await owner.signUp();
    const { id } = await owner.createMatch(ada, { seats: [{ kind: 'me' }, { kind: 'open' }] });
    await joined(owner, ada, id);
    await owner.as(ada).post(`/v1/matches/${id}/end`).expect(200);
    const ask = (gateway) => gateway.as(ada).post(`/v1/matches/${id}/rematch`).expect(201);
    const answers = await Promise.all([owner, other, owner, other].map(ask));
    expect(new Set(answers.map(({ body }) => body.id)).size).toBe(1);
    expect(await query('SELECT FROM matches WHERE host_id = $1', ada.id)).toHaveLength(2);
  });

  it("take a table's requests from nobody but each other", async () => {
    const ada = await owner.signUp();
    const { id } = await owner.createMatch(ada, { seats: [{ kind: 'me' }, { kind: 'open' }] });
    const end = { type: 'host', by: ada.id, control: { type: 'end' } };
    await owner.http.post(`/peer/tables/${id}`).send(end).expect(404);
    await owner.http.post(`/peer/tables/${id}`).set('x-nertz-peer', 'a guess').send(end).expect(404);
    await owner.http.post(`/peer/tables/${id}/release`).expect(404);
    expect((await owner.http.get(`/v1/matches/${id}`)).body.status).toBe('lobby');
  });

  it('hand over on SIGTERM without waiting for a lease', async () => {
    const leaving = await cluster.gateway();
    const { id, players, clients } = await dealt(leaving, 2);
    const piped = await joined(other, players[1], id);
    const ack = await piped.send({ ...TURN, id: 'before' });
    expect(await leaving.process.signal('SIGTERM')).toBe(0);
    expect(await query('SELECT FROM gateways WHERE url = $1', leaving.url)).toEqual([]);
    for (const client of [clients[0], piped])
      expect(await client.hears('left')).toMatchObject({ reason: 'reload' });
    await joinsAgain(piped, id);
    expect(await piped.send({ ...TURN, id: 'before' })).toEqual(ack);
    expect(await piped.send(TURN)).toMatchObject({ ok: true });
  });

  it("take over a frozen owner's match, and let it write nothing when it wakes", async () => {
    const frozen = await cluster.gateway();
    const { id, players, clients } = await dealt(frozen, 2);
    const piped = await joined(other, players[1], id);
    const impatient = new PlainClient(frozen.url, players[1].token);
    await once(impatient.socket, 'connect');
    frozen.process.child.kill('SIGSTOP');
    void impatient.join(id);
    impatient.close();
    void clients[0].send({ ...TURN, id: 'stale' });
    expect(await piped.send({ ...TURN, id: 'resent' })).toMatchObject({ code: 'unavailable' });
    await joinsAgain(piped, id);
    frozen.process.child.kill('SIGCONT');
    expect(await piped.send({ ...TURN, id: 'resent' })).toMatchObject({ ok: true });
    // It serves the match again, now by a pipe.
    const watcher = new PlainClient(frozen.url);
    await eventually(async () => expect((await watcher.join(id)).view).toEqual(piped.view));
    const turns = await query("SELECT body FROM events WHERE match_id = $1 AND type = 'StockTurned'", id);
    expect(turns).toMatchObject([{ body: { commandId: 'resent' } }]);
    // The join that was given up has displaced nobody.
    expect(await piped.send(TURN)).toMatchObject({ ok: true });
    await frozen.process.signal('SIGTERM');
  });

  /** A lobby that the lease says is at `server`, which is no gateway. */
  async function lobbyAt(server) {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const host = await owner.signUp();
    const { id } = await owner.createMatch(host, { seats: [{ kind: 'me' }, { kind: 'open' }] });
    const [leaseId, url] = [randomUUID(), `http://127.0.0.1:${server.address().port}`];
    await query("INSERT INTO gateways VALUES ($1, $2, $2, now() + interval '1 hour')", leaseId, url);
    await query('UPDATE match_heads SET owner = $1, epoch = epoch + 1 WHERE match_id = $2', leaseId, id);
    return {
      id,
      host,
      letGo: () => query('UPDATE match_heads SET owner = NULL WHERE match_id = $1', id),
      endLease: () => query('DELETE FROM gateways WHERE id = $1', leaseId),
    };
  }

  it("ask for a match's table when a socket that names the match is sent to them", async () => {
    const server = createServer();
    const { id, endLease } = await lobbyAt(server);
    server.on('request', ({ url }, response) => {
      if (url === `/peer/tables/${id}/release`) void endLease().then(() => response.end('{"released":true}'));
      else response.writeHead(404).end();
    });
    await joinsAgain(new PlainClient(other.url, undefined, { match: id }), id);
    expect(await cluster.head(id)).toMatchObject({ url: other.url });
    server.close().closeAllConnections();
  });

  it('follow a match that has moved while a join or a request was on its way', async () => {
    const [forJoin, forRequest] = [createServer(), createServer()];
    const [watched, ended] = [await lobbyAt(forJoin), await lobbyAt(forRequest)];
    const sockets = new Server(forJoin);
    sockets.on('connection', (socket) =>
      socket.on('join', (_request, answer) => void watched.letGo().then(() => answer(MOVED))),
    );
    forRequest.on(
      'request',
      (_request, response) => void ended.letGo().then(() => response.end(JSON.stringify(MOVED))),
    );
    expect(await new PlainClient(other.url).join(watched.id)).toMatchObject({ ok: true });
    await other.as(ended.host).post(`/v1/matches/${ended.id}/end`).expect(200);
    await Promise.all([watched.endLease(), ended.endLease(), sockets.close()]);
    forRequest.close().closeAllConnections();
  });

  it('answer a join whose pipe breaks before its first packet', async () => {
    const server = createServer();
    new WebSocketServer({ server }).on('connection', (socket) => socket.close());
    const { id, endLease } = await lobbyAt(server);
    expect(await new PlainClient(other.url).join(id)).toMatchObject({ code: 'unavailable' });
    await endLease();
    server.close();
  });

  it("break a pipe when its owner's lease ends, though its heartbeat goes on", async () => {
    const server = createServer();
    const mute = new Server(server);
    const { id, endLease } = await lobbyAt(server);
    const client = new PlainClient(other.url);
    const answer = client.join(id);
    await once(mute, 'connection');
    await endLease();
    expect(await answer).toMatchObject({ code: 'unavailable' });
    await joinsAgain(client, id);
    await mute.close();
  });

  it.each([
    ['is in a newer format', 'UPDATE events SET version = 99 WHERE match_id = $1 AND seq = 2'],
    ['lacks an event', 'DELETE FROM events WHERE match_id = $1 AND seq = 2'],
    ['cannot be folded', "UPDATE events SET body = '{}' WHERE match_id = $1 AND seq = 1"],
  ])('set aside a match that %s, and carry on', async (_what, damage) => {
    const { id, players, clients } = await dealt(owner, 2);
    const { epoch } = await cluster.head(id);
    // One more for the refused commit, and one for each gateway's only try at loading it.
    const setAside = { epoch: epoch + 3, url: null };
    await query(damage, id);
    // The next commit is refused, so the owner has to read the log.
    await query('UPDATE match_heads SET epoch = epoch + 1 WHERE match_id = $1', id);
    await clients[0].send(TURN);
    const clientsOfBoth = [clients[0], new PlainClient(other.url)];
    const refusesAll = async () => {
      for (const client of clientsOfBoth)
        expect(await client.join(id)).toMatchObject({ code: 'unavailable' });
    };
    await eventually(async () => {
      await refusesAll();
      expect(await cluster.head(id)).toEqual(setAside);
    });
    await refusesAll();
    const sound = await other.createMatch(players[0], BRIEF_MATCH);
    await eventually(async () =>
      expect(await query('SELECT FROM replays WHERE match_id = $1', sound.id)).toHaveLength(1),
    );
    expect(await cluster.head(id)).toEqual(setAside);
  });

  it('try a failing job less and less often, build the others, and build it once it can be', async () => {
    const ada = await owner.signUp();
    const { id } = await owner.createMatch(ada, { seats: [{ kind: 'me' }, { kind: 'open' }] });
    await query(`ALTER TABLE replays ADD CONSTRAINT cursed CHECK (match_id <> '${id}')`);
    await owner.as(ada).post(`/v1/matches/${id}/end`).expect(200);
    const sound = await owner.createMatch(ada, BRIEF_MATCH);
    const built = async () =>
      (await query('SELECT match_id FROM replays WHERE match_id = ANY ($1)', [id, sound.id])).length;
    const putOff = "SELECT FROM owed_work WHERE match_id = $1 AND remind_at > now() + interval '3 seconds'";
    await eventually(async () => expect(await query(putOff, id)).toHaveLength(1));
    await eventually(async () => expect(await built()).toBe(1));
    await query('ALTER TABLE replays DROP CONSTRAINT cursed');
    await eventually(async () => expect(await built()).toBe(2));
  });
});
