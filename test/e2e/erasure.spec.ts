import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { verifyReplay } from '@nertz/analysis/verify';
import { autoplay, NertzClient } from '@nertz/client';
import { build, PROJECTIONS, sourceOf } from '#nertz/projections';
import { choose } from '../faults/choose.js';
import { useArchive } from './analytics-archive.js';
import { Cluster, describeCluster } from './cluster.js';
import { playedAttempt } from './daily-attempts.js';
import { tablesHolding } from './dump.js';
import { dealt, joined, PlainClient } from './plain-client.js';
import { runNertz } from './process.js';
import { eventually, useServer } from './server.js';

const server = useServer();
const archive = useArchive(server);
const api = (player?: { token: string }, { url } = server) => new NertzClient({ url, token: player?.token });
const query = (text: string, ...values: unknown[]) => server.backend.query(text, values);
const FORMER = 'Former player';
const BRIEF = { nertzPileSize: 1, countdownMs: 0, idleResetMs: 2000 };

async function playsTournament(organiser, rival) {
  const [own, other] = [api(organiser), api(rival)];
  const { id } = await own.tournaments.create({
    title: 'Zebedee night',
    league: 'Zebedee league',
    rounds: 1,
    hands: 1,
    rules: BRIEF,
  });
  await own.tournaments.edit(id, { title: 'Zebedee cup' });
  for (const player of [organiser, rival]) {
    await new PlainClient(server.url, player.token).ask('inbox', {});
    await api(player).tournaments.enter(id);
  }
  await own.tournaments.start(id);
  const matchId = await eventually(async () => (await own.tournaments.get(id)).tables[0].matchId);
  await Promise.all(
    [own, other].map(async (client) => {
      const table = await client.join(matchId);
      await autoplay(table, choose, { paceMs: 1 });
      table.close();
    }),
  );
  await eventually(async () => expect(await own.tournaments.get(id)).toMatchObject({ status: 'finished' }));
  return id;
}

it('leaves none of a player’s names anywhere, and everyone else’s results as they were', async () => {
  const words = ['Quillon', 'Xanthe', 'Zebedee', 'Wolfram'];
  const [zed, bo, cy] = [
    await server.signUp('Quillon'),
    await server.signUp('Bo'),
    await server.signUp('Cy'),
  ];
  const place = (who) => ({ kind: 'player', account: { id: who.id, name: who.name, kind: 'human' } });
  const hosted = await archive.add([zed, bo], '2026-03-01', {
    title: 'Quillon at home',
    tags: ['QUILLON'],
    visibility: 'public',
  });
  const partners = await archive.add([bo, cy], '2026-03-02', {
    title: 'Bo’s own',
    rules: { maxHands: 1 },
    seats: [{ places: [place(bo), place({ ...zed, name: 'Xanthe' })] }, { places: [place(cy)] }],
  });
  for (const player of [zed, bo]) await playedAttempt(archive, player, '2026-03-03');
  await archive.release();
  await api(bo).getReport(partners.id);

  const lobby = await server.createMatch(bo, { seats: [{ kind: 'me' }, { kind: 'open' }] });
  await server.as(zed).post(`/v1/matches/${lobby.id}/seats`).send({}).expect(200);
  await (await joined(server, zed, lobby.id)).send({ type: 'resign' });
  await api(bo).endMatch(lobby.id);
  const tournamentId = await playsTournament(zed, bo);
  const seats = [zed, bo, cy].map(({ id }) => ({ kind: 'player', playerId: id }));
  const live = await server.createMatch(zed, {
    seats,
    title: 'Wolfram 1',
    seed: 'an ordinary deal',
    rules: { countdownMs: 0 },
  });
  const tables = await Promise.all([zed, bo, cy].map((player) => joined(server, player, live.id)));
  await api(zed).rename('Zebedee');
  await server
    .as(zed)
    .patch(`/v1/matches/${live.id}`)
    .send({ title: 'Wolfram 2', tags: ['wolfram'] })
    .expect(200);
  await api(zed).rename('Wolfram');
  for (const table of tables) await table.send({ type: 'ready' });
  await tables[1].sees('HandDealt');
  const watcher = await joined(server, null, hosted.id);
  await archive.release();

  const others = async () => ({
    ratings: await api().getRatingHistory(bo.id),
    results: (await api(bo).listMatches({ playerId: bo.id })).items.map(({ results }) => results),
    standings: (await api().tournaments.getStandings(tournamentId)).items.map((row) => ({
      ...row,
      name: '',
    })),
    daily: (await api().getDaily({ date: '2026-03-03' })).items.map(({ playerId, rank }) => [playerId, rank]),
  });
  const before = await others();
  expect(before).toMatchObject({
    ratings: { items: { length: 1 } },
    standings: { length: 2 },
    daily: { length: 2 },
  });
  expect(await tablesHolding(server.backend, words)).toEqual([
    'archived_events',
    'events',
    'hand_reports',
    'matches',
    'player_hands',
    'players',
    'replays',
    'tournament_events',
    'tournaments',
  ]);
  const slowJob = await sourceOf(archive.source, hosted.id, 0);
  await slowJob.state();

  await api(zed).eraseAccount();
  await server.as(zed).get('/v1/players/me').expect(401);
  expect(await query('SELECT action, subject FROM admin_log')).toEqual([
    { action: 'erase_self', subject: zed.id },
  ]);
  await eventually(async () =>
    expect(await query('SELECT kind FROM orders')).toEqual([{ kind: 'erase_again' }]),
  );
  for (const projection of PROJECTIONS) await build(projection, slowJob);
  await archive.release();
  expect(await tablesHolding(server.backend, words)).toEqual([]);
  expect(await others()).toEqual(before);
  expect(await api().getPlayer(zed.id)).toMatchObject({ name: FORMER, erased: true, rating: null });
  expect(await api().getMatch(partners.id)).toMatchObject({ title: 'Bo’s own' });
  const { league } = await api().tournaments.get(tournamentId);
  expect(await api().tournaments.getLeague(zed.id, league)).toMatchObject({ items: { length: 2 } });

  await eventually(() => expect(tables[0].socket.connected).toBe(false));
  await tables[1].sees('PlayerResigned', { playerId: zed.id });
  expect(tables[1].view).toMatchObject({ title: null, seats: [{ players: [{ name: FORMER }] }, {}, {}] });
  expect(await tables[1].send({ type: 'turn' })).toMatchObject({ ok: true });
  await watcher.hears('left');
  expect(JSON.stringify(await watcher.join(hosted.id))).not.toMatch(/Quillon/i);
  for (const table of tables.slice(1)) await table.send({ type: 'agree', end: true });
  const { body: rematch } = await server.as(bo).post(`/v1/matches/${hosted.id}/rematch`).expect(201);
  expect(rematch).toMatchObject({ hostId: bo.id, seats: [{ players: [{ kind: 'open' }] }, {}] });
  await server.as(bo).post('/v1/matches').send({ seats }).expect(400);

  await archive.release();
  expect(await tablesHolding(server.backend, words)).toEqual([]);
  const over = await query('SELECT id FROM matches WHERE wake_at IS NULL');
  expect(over).toHaveLength(7);
  for (const { id } of over)
    expect(verifyReplay(await api().getReplay(id))).toMatchObject({ ok: true, complete: true });

  // As a request would that had read the name just before the erasure.
  await archive.add([bo, zed], '2026-03-04', { rules: { maxHands: 1 } });
  await archive.release();
  await query('UPDATE orders SET due_at = 0');
  await eventually(async () => expect(await query('TABLE orders')).toEqual([]));
  expect(await tablesHolding(server.backend, words)).toEqual([]);
});

it('finishes an erasure that a crash cut short, and erases while the server is stopped', async () => {
  const [first, second] = [await server.signUp('Ysolde'), await server.signUp('Umberto')];
  const { id } = await archive.add([first, second], '2026-04-01', { rules: { maxHands: 1 } });
  const waiting = await server.createMatch(second, {
    title: 'Umberto waits',
    seats: [{ kind: 'me' }, { kind: 'open' }],
  });
  await archive.release();
  await query(
    `ALTER TABLE player_hands ADD CONSTRAINT cursed CHECK (player_id <> '${first.id}' OR name <> '${FORMER}')`,
  );
  const erasing = api(first)
    .eraseAccount()
    .catch(() => {});
  await eventually(async () =>
    expect(await tablesHolding(server.backend, ['Ysolde'])).toEqual(['player_hands', 'replays']),
  );
  await server.kill();
  await erasing;

  await query('UPDATE gateways SET expires_at = now()').catch(() => {});
  const { code, stdout } = await runNertz(['admin', 'erase', 'umberto'], server.backend.env);
  expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringContaining('as soon as a server can') });
  await server.start();
  expect(await tablesHolding(server.backend, ['Umberto'])).toEqual([]);
  await query('ALTER TABLE player_hands DROP CONSTRAINT cursed');
  await query("UPDATE orders SET due_at = 0 WHERE kind <> 'erase_again'");
  await eventually(async () => expect(await tablesHolding(server.backend, ['Ysolde'])).toEqual([]));
  await eventually(async () =>
    expect(await api().getMatch(waiting.id)).toMatchObject({ status: 'finished' }),
  );
  expect(verifyReplay(await api().getReplay(id))).toMatchObject({ ok: true });
});

describeCluster('at two gateways', () => {
  const cluster = new Cluster();
  beforeAll(() => cluster.start());
  afterAll(() => cluster.stop());

  it('signs a replaced token out, and erases a player whose match the other one runs', async () => {
    const [owner, other] = await Promise.all([cluster.gateway(), cluster.gateway()]);
    const { id, players, clients } = await dealt(owner, 3, { title: 'Player 0 invites' });
    const inbox = new PlainClient(other.url, players[0].token);
    await inbox.ask('inbox', {});
    const renewed = await api(players[0], other).replaceToken();
    const piped = await joined(other, renewed, id);
    await eventually(() =>
      expect([clients[0], inbox, piped].map(({ socket }) => socket.connected)).toEqual([false, false, true]),
    );

    await api(renewed, other).eraseAccount();
    await clients[1].sees('PlayerResigned');
    await eventually(() => expect(piped.socket.connected).toBe(false));
    for (const client of clients.slice(1)) await client.send({ type: 'agree', end: true });
    await eventually(async () => expect(await tablesHolding(cluster.backend, ['Player 0'])).toEqual([]));
    expect(verifyReplay(await api(undefined, other).getReplay(id))).toMatchObject({
      ok: true,
      complete: true,
    });
  });
});
