import { afterAll, afterEach, beforeAll, describe, expect, it } from '@jest/globals';
import { verifyReplay } from '@nertz/analysis/verify';
import { autoplay, NertzClient } from '@nertz/client';
import { NO_HOST } from '@nertz/domain';
import { parse } from 'csv-parse/sync';
import { choose } from '../faults/choose.js';
import { Cluster, describeCluster } from './cluster.js';
import { PlainClient } from './plain-client.js';
import { eventually, useServer } from './server.js';

const BRIEF = {
  title: 'Friday',
  hands: 1,
  breakMs: 0,
  rules: { nertzPileSize: 1, countdownMs: 0, idleResetMs: 2000 },
};

const open = [];
afterEach(() => open.splice(0).forEach((each) => each.close()));

async function online(gateway, name = 'Player', kind = 'human') {
  const player = await gateway.signUp(name, kind);
  const client = new NertzClient({ url: gateway.url, token: player.token });
  const inbox = client.openInbox();
  open.push(inbox);
  await eventually(() => expect(inbox.snapshot().status).toBe('connected'));
  return { ...player, client, inbox, tournaments: client.tournaments };
}

/** Goes to the table that comes to the inbox, and plays it out or resigns at the deal. */
async function play({ client, inbox }, resigns = false) {
  const { matchId } = await eventually(
    () =>
      inbox.snapshot().items.find(({ reason }) => reason === 'tournament') ??
      Promise.reject(new Error('No table came')),
  );
  const table = await client.join(matchId);
  open.push(table);
  if (resigns) await table.send({ type: 'resign' });
  else await autoplay(table, choose, { paceMs: 1 });
  await eventually(() => expect(inbox.snapshot().items.map((item) => item.matchId)).not.toContain(matchId));
}

const reaches = (player, id, fields) =>
  eventually(async () => {
    const tournament = await player.tournaments.get(id);
    expect(tournament).toMatchObject(fields);
    return tournament;
  });

describe('a tournament', () => {
  const server = useServer();

  it('runs its rounds by itself, with a latecomer, a handicap and a quitter, and counts for its league', async () => {
    const names = ['=SUM(A1)', 'Zoë; "B"', 'Cy', 'Di'];
    const [ada, bo, cy, di] = await Promise.all(names.map((name) => online(server, name)));
    const offline = await server.signUp('Offline');
    const { id, code } = await ada.tournaments.create({ ...BRIEF, rounds: 1, league: 'Winter/26' });
    for (const player of [ada, bo, cy])
      await player.tournaments.enter(`${code.slice(0, 3)}-${code.slice(3).toLowerCase()}`);
    await server.as(offline).post(`/v1/tournaments/${id}/entries`).expect(200);
    const follower = new PlainClient(server.url);
    expect(await follower.ask('follow', { tournamentId: id })).toMatchObject({
      ok: true,
      tournament: { status: 'open' },
      standings: { length: 4 },
    });

    const started = await ada.tournaments.start(id);
    expect(started).toMatchObject({
      status: 'running',
      round: 1,
      tables: [{ round: 1, playerIds: [ada.id, bo.id, cy.id], over: false }],
    });
    await ada.tournaments.edit(id, { rounds: 2 });
    await ada.tournaments.pause(id);
    await di.tournaments.enter(id);
    await ada.tournaments.setHandicap(id, di.id, 2);
    await Promise.all([play(ada), play(bo), play(cy, true)]);
    await follower.hears('tournament', ({ tournament }) => tournament.paused && tournament.tables[0].over);
    await cy.tournaments.withdraw(id);
    await ada.tournaments.resume(id);
    await Promise.all([ada, bo, di].map((player) => play(player)));

    const { tournament, standings } = await follower.hears(
      'tournament',
      (message) => message.tournament.status === 'finished',
    );
    const replays = await Promise.all(tournament.tables.map(({ matchId }) => bo.client.getReplay(matchId)));
    expect(replays.map((replay) => verifyReplay(replay).ok)).toEqual([true, true]);
    expect(replays[1].match).toMatchObject({
      hostId: NO_HOST,
      origin: { kind: 'tournament', id },
      rated: false,
      seats: [{}, {}, { nertzPileSize: 2 }],
    });
    const lead = (round, player) =>
      replays[round].match.results.find(({ playerId }) => playerId === player.id).lead;
    const lowest = [
      Math.min(0, lead(0, ada), lead(0, bo)),
      Math.min(0, lead(1, ada), lead(1, bo), lead(1, di)),
    ];
    const of = (player) => standings.find(({ playerId }) => playerId === player.id);
    expect(of(ada)).toMatchObject({
      name: names[0],
      rounds: [lead(0, ada), lead(1, ada)],
      score: lead(0, ada) + lead(1, ada) + 0,
    });
    expect(of(di)).toMatchObject({ rounds: [lowest[0], lead(1, di)], missed: [1] });
    expect(of(offline)).toMatchObject({ rounds: lowest, played: false });
    expect(await bo.tournaments.getStandings(code)).toEqual({ items: standings });

    const csv = async (path) =>
      parse((await server.http.get(path).accept('text/csv').expect(200)).text, { bom: true, columns: true });
    const rows = await csv(`/v1/tournaments/${id}/standings`);
    expect(rows.find(({ playerId }) => playerId === ada.id)).toMatchObject({
      name: "'=SUM(A1)",
      round2: String(lead(1, ada) + 0),
    });
    expect(rows.map(({ name }) => name)).toContain(names[1]);

    const imposter = await bo.tournaments.create({ ...BRIEF, league: 'Winter/26' });
    const league = await cy.tournaments.getLeague(ada.id, ' wINTER/26', { best: 3 });
    expect(league).toMatchObject({
      league: 'Winter/26',
      nights: [{ id, title: 'Friday' }],
      items: { length: 3 },
    });
    expect(league.items.reduce((sum, { score }) => sum + score, 0)).toBe(150);
    expect(Object.keys((await csv(`/v1/leagues/${ada.id}/Winter%2F26`))[0])).toEqual([
      'playerId',
      'name',
      'rank',
      'score',
      'night1',
    ]);
    expect(await cy.tournaments.getLeague(imposter.organiserId, 'Winter/26')).toMatchObject({
      nights: [],
      items: [],
    });
    await expect(cy.tournaments.getLeague(ada.id, 'Summer')).rejects.toMatchObject({ status: 404 });
  });

  it('starts at its time, seats whoever was online lately, and takes its tables with it when it is ended', async () => {
    const [ada, locked, longGone] = [await online(server), await online(server), await online(server)];
    const shows = ({ id }, online) =>
      eventually(async () => expect(await ada.client.getPlayer(id)).toMatchObject({ online }));
    for (const player of [locked, longGone]) {
      // Only one who showed as online, and no longer does, has been marked as last seen.
      await shows(player, true);
      player.inbox.close();
      await shows(player, false);
    }
    const { id } = await ada.tournaments.create({
      ...BRIEF,
      startsAt: new Date(Date.now() + 3_600_000).toISOString(),
      visibility: 'public',
    });
    for (const player of [ada, locked, longGone]) await player.tournaments.enter(id);
    await server.backend.query('UPDATE last_seen SET at = at - 300001 WHERE player_id = $1', [longGone.id]);
    const followed = longGone.tournaments.follow(id);
    open.push(followed);
    await ada.tournaments.edit(id, { startsAt: Date.now() + 300 });
    const { tables } = await reaches(ada, id, { round: 1, tables: [{ playerIds: [ada.id, locked.id] }] });
    expect((await locked.client.getInbox()).items).toEqual([
      { matchId: tables[0].matchId, reason: 'tournament' },
    ]);

    await expect(locked.tournaments.end(id)).rejects.toMatchObject({ status: 403, code: 'not_host' });
    expect(await ada.tournaments.end(id)).toMatchObject({ status: 'cancelled', tables: [{ over: true }] });
    expect(await ada.client.getMatch(tables[0].matchId)).toMatchObject({
      status: 'finished',
      visibility: 'public',
    });
    await eventually(() => expect(followed.snapshot().tournament.status).toBe('cancelled'));
  });

  it('refuses by the cause, and lists what is public or one’s own', async () => {
    const [ada, bo, robot] = [
      await online(server),
      await online(server),
      await online(server, 'Robot', 'bot'),
    ];
    for (const [bad, field] of [
      [{ rules: { targetScore: 50 } }, 'rules.targetScore'],
      [{ rounds: 13 }, 'rounds'],
      [{ startsAt: 'Friday' }, 'startsAt'],
      [{ title: ' ' }, 'title'],
    ]) {
      await expect(ada.tournaments.create({ title: 'Friday', ...bad })).rejects.toMatchObject({
        status: 400,
        field,
      });
    }
    const created = await ada.tournaments.create({ title: 'Friday', kind: 'human', league: 'Own' });
    const { id } = created;
    expect(created).toMatchObject({
      rounds: 3,
      hands: 3,
      breakMs: 30_000,
      rules: { maxHands: 3, nextHandMs: 20_000 },
    });
    await expect(robot.tournaments.enter(id)).rejects.toMatchObject({ status: 409, code: 'wrong_kind' });
    await bo.tournaments.enter(id);
    const listed = async (player, query) =>
      (await player.tournaments.list(query)).items.map((item) => item.id);
    expect([
      await listed(bo, { playerId: 'me' }),
      await listed(robot, { status: 'open' }),
      await listed(ada, { organiserId: 'me', league: 'OWN' }),
    ]).toEqual([[id], [], [id]]);
    await ada.tournaments.withdraw(id, bo.id);
    await expect(bo.tournaments.enter(id)).rejects.toMatchObject({ status: 403, code: 'barred' });
    await expect(bo.tournaments.enter('BBBBBB')).rejects.toMatchObject({ status: 404 });
    expect(await bo.tournaments.follow('nothing').closed).toMatchObject({ refusal: { code: 'not_found' } });

    const newer = await ada.tournaments.create({ title: 'Saturday' });
    const { items, nextCursor: cursor } = await ada.tournaments.list({ organiserId: 'me', limit: 1 });
    expect([items[0].id, ...(await listed(ada, { organiserId: 'me', cursor }))]).toEqual([newer.id, id]);
  });
});

describeCluster('a tournament at two gateways', () => {
  const cluster = new Cluster();
  beforeAll(() => cluster.start());
  afterAll(() => cluster.stop());

  it('takes entries and starts at both at once, opens its round once, and goes on when a worker comes', async () => {
    const gateways = await Promise.all([cluster.gateway(), cluster.gateway()]);
    const players = await Promise.all(Array.from({ length: 9 }, (_, index) => online(gateways[index % 2])));
    const { id } = await players[0].tournaments.create({ ...BRIEF, rounds: 2 });
    await Promise.all(players.map((player) => player.tournaments.enter(id)));
    await Promise.all(
      [0, 1, 0, 1].map((index) =>
        gateways[index].as(players[0]).post(`/v1/tournaments/${id}/start`).expect(200),
      ),
    );
    await Promise.all(players.map((player) => play(player)));
    expect(await players[1].tournaments.get(id)).toMatchObject({
      round: 1,
      entrants: { length: 9 },
      tables: [{ over: false }, { over: false }],
    });

    await cluster.worker(gateways[0]);
    await reaches(players[1], id, { round: 2 });
    const counts = await cluster.backend.query('SELECT seat_count FROM matches ORDER BY seat_count');
    expect(counts.map(({ seat_count }) => seat_count)).toEqual([4, 4, 5, 5]);
  });
});
