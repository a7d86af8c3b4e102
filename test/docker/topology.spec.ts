import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { playLive } from '@nertz/bots';
import { NertzClient } from '@nertz/client';
import { io } from 'socket.io-client';
import { freshBackend, TEST_DATABASE_URL, TEST_REDIS_URL } from '../e2e/backend.js';
import { Nertz, runNertz } from '../e2e/process.js';
import { scrape } from '../e2e/scrape.js';
import { eventually } from '../e2e/server.js';
import { removeFolders } from '../embedded/folders.js';
import { hasNginx, startProxy } from './proxy.js';

const runnable = TEST_DATABASE_URL && TEST_REDIS_URL && hasNginx;

/** Opens a socket with no second try, and closes it. */
async function connectOnce(url: string) {
  const socket = io(url, { transports: ['websocket'], reconnection: false, forceNew: true });
  await new Promise((resolve, reject) => socket.on('connect', resolve).on('connect_error', reject));
  socket.close();
}

(runnable ? describe : describe.skip)('the services of docker/compose.yaml, as plain processes', () => {
  const processes = [];
  let backend, proxy, gateways;

  async function start(role, settings) {
    const nertz = new Nertz([role], { ...backend.env, NERTZ_TRUSTED_PROXIES: '1', PORT: '0', ...settings });
    processes.push(nertz);
    return { nertz, url: (await nertz.prints(/(http\S+)\n/))[1] };
  }

  beforeAll(async () => {
    backend = await freshBackend();
    await runNertz(['migrate'], backend.env);
    gateways = await Promise.all([start('gateway'), start('gateway')]);
    proxy = await startProxy(gateways.map(({ url }) => url));
    await start('worker', { NERTZ_GATEWAY_URL: proxy.url });
  });

  afterAll(async () => {
    await Promise.all(processes.map((nertz) => nertz.signal('SIGKILL')));
    await proxy?.stop();
    await backend.remove();
    await removeFolders();
  });

  it('keep metrics private, and let nobody choose their address or pass for a gateway', async () => {
    for (const path of ['/metrics', '/Metrics/']) expect((await fetch(proxy.url + path)).status).toBe(404);
    const [{ secret }] = await backend.query('SELECT secret FROM gateways');
    const { token } = await new NertzClient({ url: proxy.url }).signUp({ name: 'Eve' });
    const statuses = [];
    for (let count = 0; count <= 100; count++) {
      const headers = {
        authorization: `Bearer ${token}`,
        'x-forwarded-for': `192.0.2.${count}`,
        'x-nertz-peer': secret,
      };
      statuses.push(
        (await fetch(`${proxy.url}/v1/matches/AAAAAA/seats`, { method: 'POST', headers })).status,
      );
    }
    expect(statuses).toEqual([...Array(100).fill(404), 429]);
  });

  it('send requests and new sockets past a frozen gateway, and use it again when it wakes', async () => {
    const [frozen, other] = gateways;
    const signUps = async ({ url }) =>
      (await scrape(url))['nertz_request_seconds_count{method="POST",route="/v1/players",status="201"}'] ?? 0;
    const client = new NertzClient({ url: proxy.url });
    const [before, otherBefore] = [await signUps(frozen), await signUps(other)];
    frozen.nertz.child.kill('SIGSTOP');
    try {
      const names = ['Ann', 'Bob', 'Cat', 'Dan'];
      await Promise.all([
        ...names.map((name) => new NertzClient({ url: proxy.url }).signUp({ name })),
        ...names.map(() => connectOnce(proxy.url)),
        ...names.map(async () => expect((await fetch(`${proxy.url}/v1/matches`)).status).toBe(200)),
      ]);
    } finally {
      frozen.nertz.child.kill('SIGCONT');
    }
    expect([await signUps(frozen), await signUps(other)]).toEqual([before, otherBefore + 4]);
    await eventually(async () => {
      await client.signUp({ name: 'Gus' });
      expect(await signUps(frozen)).toBeGreaterThan(before);
    });
  });

  it('play a match through the proxy, and finish it although its gateway is stopped', async () => {
    const client = new NertzClient({ url: proxy.url });
    const ada = await client.signUp({ name: 'Ada' });
    const { id } = await client.createMatch({
      rules: { maxHands: 2, nertzPileSize: 5, countdownMs: 0 },
      seats: [{ kind: 'me' }, ...[1, 2, 3].map(() => ({ kind: 'bot', level: 'hard', paceMs: 20 }))],
    });
    const table = await client.join(id);
    await table.until(({ seats }) => seats.every(({ players }) => players[0].present));
    const metrics = await Promise.all(gateways.map(({ url }) => scrape(url)));
    const owner = metrics.findIndex((each) => each['nertz_tables{status="lobby"}'] === 1);
    const playing = playLive(table, { playerId: ada.id, level: 'hard', paceMs: 20 });
    await table.until(({ foundations }) => foundations.length > 0);
    expect(await gateways[owner].nertz.signal('SIGTERM')).toBe(0);
    await playing;
    table.close();
    expect(await client.getMatch(id)).toMatchObject({ status: 'finished', handsPlayed: 2 });
    await eventually(async () => expect(await backend.query('SELECT FROM replays')).toHaveLength(1));
  });
});
