import { afterAll, afterEach, beforeAll, describe, expect, it } from '@jest/globals';
import { verifyReplay } from '@nertz/analysis/verify';
import { NertzClient } from '@nertz/client';
import { NO_HOST } from '@nertz/domain';
import { freePort } from '../free-port.js';
import { Cluster, describeCluster } from './cluster.js';
import { joined, PlainClient } from './plain-client.js';
import { eventually, TestServer } from './server.js';

const inboxes = [];
afterEach(() => inboxes.splice(0).forEach((inbox) => inbox.close()));

async function seeker(gateway, kind = 'human') {
  const player = await gateway.signUp('Seeker', kind);
  const client = new NertzClient({ url: gateway.url, token: player.token });
  const inbox = client.openInbox();
  inboxes.push(inbox);
  return { ...player, client, inbox, found: inbox.seek() };
}
const placesOf = ({ seats }) => seats.map(({ players: [{ id, bot }] }) => bot ?? id);
const queued = (backend, count) =>
  eventually(async () => expect(await backend.query('SELECT FROM seekers')).toHaveLength(count));
const letWait = (backend) => backend.query('UPDATE seekers SET since = since - 15000');

describe('quick pairing', () => {
  const server = new TestServer();
  beforeAll(async () => {
    Object.assign(server.env, { PORT: String(await freePort()) });
    await server.start();
  });
  afterAll(() => server.stop());

  it('seats four people together and a bot apart, but nobody who has gone, and nobody twice', async () => {
    const [left, closed, ada] = [await seeker(server), await seeker(server), await seeker(server)];
    const program = await seeker(server, 'bot');
    const adasTab = new PlainClient(server.url, ada.token);
    await adasTab.ask('seek', {});
    await eventually(async () => expect((await ada.client.getServer()).seeking).toBe(4));
    left.inbox.unseek();
    closed.inbox.close();
    expect([await left.found, await closed.found]).toEqual([null, null]);
    await queued(server.backend, 3);

    const four = [ada, await seeker(server), await seeker(server), await seeker(server)];
    const ids = await Promise.all(four.map(({ found }) => found));
    const match = await ada.client.getMatch(ids[0]);
    expect(ids).toEqual(Array(4).fill(match.id));
    expect(new Set(placesOf(match))).toEqual(new Set(four.map(({ id }) => id)));
    expect(match).toMatchObject({
      hostId: NO_HOST,
      origin: { kind: 'pairing' },
      rated: true,
      rules: { targetScore: 50 },
    });
    expect(await ada.client.getInbox()).toEqual({ items: [{ matchId: match.id, reason: 'paired' }] });
    expect(await adasTab.hears('paired')).toEqual({ matchId: match.id });
    expect(await adasTab.ask('seek', {})).toEqual({ ok: true, matchId: match.id });

    await letWait(server.backend);
    expect(placesOf(await ada.client.getMatch(await program.found))).toEqual([
      program.id,
      'easy',
      'easy',
      'easy',
    ]);
    await queued(server.backend, 0);
  });

  it('seeks again after a restart, and offers a rematch that its asker hosts', async () => {
    const [ada, bo] = [await seeker(server), await seeker(server)];
    await queued(server.backend, 2);
    await server.kill();
    await server.start();
    await eventually(async () => expect((await ada.client.getServer()).seeking).toBe(2));
    await letWait(server.backend);
    const id = await ada.found;
    expect(await bo.found).toBe(id);

    const clients = await Promise.all([ada, bo].map((player) => joined(server, player, id)));
    await Promise.all(clients.map((client) => client.send({ type: 'ready' })));
    await Promise.all(clients.map((client) => client.sees('HandDealt')));
    await Promise.all(clients.map((client) => client.send({ type: 'agree', end: true })));
    await clients[0].sees('MatchEnded');
    expect(verifyReplay(await ada.client.getReplay(id))).toMatchObject({ ok: true });
    expect(await bo.client.rematch(id)).toMatchObject({ hostId: bo.id, origin: { kind: 'host' } });
  });

  it('gives up when the token is refused', async () => {
    const inbox = new NertzClient({ url: server.url, token: 'nz_wrong' }).openInbox();
    await expect(inbox.seek()).rejects.toMatchObject({ code: 'unauthorized' });
    expect(await inbox.closed).toMatchObject({ reason: 'refused' });
  });
});

describeCluster('quick pairing at two gateways', () => {
  const cluster = new Cluster();
  let gateways;
  beforeAll(async () => {
    await cluster.start();
    gateways = await Promise.all([cluster.gateway(), cluster.gateway()]);
  });
  afterAll(() => cluster.stop());

  it('seats each of them once, with seekers from the other, and carries reactions between them', async () => {
    const seekers = await Promise.all(
      Array.from({ length: 12 }, (_, index) => seeker(gateways[index < 5 ? 0 : 1])),
    );
    const ids = await Promise.all(seekers.map(({ found }) => found));
    const tables = await cluster.backend.query('SELECT player_ids FROM matches');
    expect(tables.map(({ player_ids }) => player_ids.length)).toEqual([4, 4, 4]);
    expect(new Set(tables.flatMap(({ player_ids }) => player_ids)).size).toBe(12);
    expect(await seekers[0].client.getPlayer(seekers[11].id)).toMatchObject({ online: true });

    const mates = seekers.filter((_, index) => ids[index] === ids[0]);
    const clients = await Promise.all(
      gateways.map((gateway, index) => joined(gateway, mates[index], ids[0])),
    );
    for (const client of clients)
      await client.sees('PlayerArrived', { playerId: mates[clients.indexOf(client)].id });
    for (const [index, client] of clients.entries()) {
      await client.ask('react', { matchId: ids[0], reaction: 'hello' });
      await clients[1 - index].hears('reaction', ({ playerId }) => playerId === mates[index].id);
    }
  });

  it('neither seats nor shows online those who went with a gateway that died', async () => {
    const [gone, stays] = [await seeker(gateways[0]), await seeker(gateways[1])];
    await queued(cluster.backend, 2);
    await gateways[0].kill();
    await cluster.backend.query('UPDATE gateways SET expires_at = now() WHERE url = $1', [gateways[0].url]);
    await letWait(cluster.backend);
    expect(placesOf(await stays.client.getMatch(await stays.found))).toEqual([
      stays.id,
      'easy',
      'easy',
      'easy',
    ]);
    expect(await stays.client.getPlayer(gone.id)).toMatchObject({ online: false });
  });
});
