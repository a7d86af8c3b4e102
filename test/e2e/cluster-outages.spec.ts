import { afterEach, beforeEach, expect, it, jest } from '@jest/globals';
import { NertzClient } from '@nertz/client';
import { Gate } from '../faults/gate.js';
import { BRIEF_MATCH, Cluster, describeCluster } from './cluster.js';
import { dealt } from './plain-client.js';
import { eventually } from './server.js';

const TURN = { type: 'turn' };

// A silent database is found out by one timeout after another.
jest.setTimeout(300_000);

describeCluster('an outage', () => {
  let cluster, gates, env;

  beforeEach(async () => {
    cluster = new Cluster();
    await cluster.start();
    [gates, env] = [{}, {}];
    for (const [name, setting] of Object.entries({ Postgres: 'DATABASE_URL', Redis: 'REDIS_URL' })) {
      const url = new URL(cluster.backend.env[setting]);
      const port = Number(url.port);
      gates[name] = await new Gate(() => port).start();
      url.port = gates[name].port;
      env[setting] = url.href;
    }
  });
  afterEach(() => Promise.all([cluster.stop(), gates.Postgres.stop(), gates.Redis.stop()]));

  const isBuilt = ({ id }) =>
    eventually(async () =>
      expect(await cluster.backend.query('SELECT FROM replays WHERE match_id = $1', [id])).toHaveLength(1),
    );

  it.each([
    ['refuses connections', 'shut', {}],
    ['refuses connections and holds the queues', 'shut', { REDIS_URL: '' }],
    ['goes silent', 'swallow', {}],
    ['goes silent and holds the queues', 'swallow', { REDIS_URL: '' }],
  ])(
    'of a Postgres that %s makes commands unavailable, and play resumes by itself',
    async (_how, fault, more) => {
      const server = await cluster.gateway({ ...env, ...more }, 'serve');
      const { id, players, clients } = await dealt(server, 2);
      const table = await new NertzClient({ url: server.url, token: players[1].token }).join(id);
      try {
        // This opens every connection of the pool, so that none is left that still works.
        await Promise.all(Array.from({ length: 30 }, () => server.http.get(`/v1/matches/${id}`)));
        gates.Postgres[fault]();
        const reads = Array.from(
          { length: 12 },
          async () => (await server.http.get(`/v1/matches/${id}`)).status,
        );
        const waiting = table.send(TURN);
        const acks = await Promise.all(Array.from({ length: 2500 }, () => clients[0].send(TURN)));
        const codes = acks.map(({ code }) => code);
        expect(codes.filter((code) => !['unavailable', 'not_joined', 'rate_limited'].includes(code))).toEqual(
          [],
        );
        // The rest were refused at once, and not kept.
        expect(codes.filter((code) => code === 'unavailable').length).toBeLessThanOrEqual(2048);
        expect(codes[0]).toBe('unavailable');
        await eventually(() => server.http.get('/readyz').expect(503));
        await server.http.get('/healthz').expect(200);
        expect(new Set(await Promise.all(reads))).toEqual(new Set([503]));

        gates.Postgres.open();
        const { seq } = await waiting;
        const turns = await cluster.backend.query("SELECT seq FROM events WHERE type = 'StockTurned'");
        expect(turns).toEqual([{ seq }]);
        await eventually(() => server.http.get('/readyz').expect(200));
        await isBuilt(await server.createMatch(players[0], BRIEF_MATCH));
      } finally {
        table.close();
      }
    },
  );

  it('of Redis stops no move, and the bots and work owed meanwhile come after it', async () => {
    const server = await cluster.gateway({ ...env, NERTZ_RATE_LIMITS: 'on' }, 'serve');
    const { id, players, clients } = await dealt(server, 2);
    gates.Redis.shut();
    expect(await clients[0].send(TURN)).toMatchObject({ ok: true });
    await server.as(players[0]).post(`/v1/matches/${id}/end`).expect(200);
    const ofBots = await server.createMatch(players[0], BRIEF_MATCH);
    gates.Redis.open();
    await Promise.all([{ id }, ofBots].map(isBuilt));
  });

  it.each([
    ['Redis', 'shut'],
    ['Postgres', 'swallow'],
  ])('of %s does not keep a server from stopping, or from telling its players', async (name, fault) => {
    const server = await cluster.gateway(env, 'serve');
    const { players, clients } = await dealt(server, 2);
    const withBots = await server.createMatch(players[0], { seats: [{ kind: 'bot' }, { kind: 'bot' }] });
    const arrivals = "SELECT FROM events WHERE match_id = $1 AND type = 'PlayerArrived'";
    await eventually(async () =>
      expect(await cluster.backend.query(arrivals, [withBots.id])).toHaveLength(2),
    );
    gates[name][fault]();
    const code = await server.process.signal('SIGTERM');
    expect(await clients[0].hears('left')).toMatchObject({ reason: 'reload' });
    expect(code).toBe(/^nertz: Gave up waiting/m.test(server.logs) ? 1 : 0);
  });
});
