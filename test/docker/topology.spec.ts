import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmod, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { playLive } from '@nertz/bots';
import { NertzClient } from '@nertz/client';
import { freshBackend, TEST_DATABASE_URL, TEST_REDIS_URL } from '../e2e/backend.js';
import { Nertz, runNertz } from '../e2e/process.js';
import { scrape } from '../e2e/scrape.js';
import { eventually } from '../e2e/server.js';
import { emptyFolder, removeFolders } from '../embedded/folders.js';
import { findProgram } from '../find-program.js';
import { freePort } from '../free-port.js';

const NGINX = findProgram(['nginx'], ['/usr/sbin']);
const runnable = TEST_DATABASE_URL && TEST_REDIS_URL && (NGINX || process.env.NERTZ_TEST_ALL);

/** docker/nginx.conf as it is, but for its port and its scratch folder, before the given gateways. */
async function startProxy(urls: string[]) {
  const [folder, port] = [await emptyFolder(), await freePort()];
  await chmod(folder, 0o755);
  const config = await readFile(new URL('../../docker/nginx.conf', import.meta.url), 'utf8');
  const path = join(folder, 'nginx.conf');
  await writeFile(
    path,
    config.replaceAll('/tmp/', `${folder}/`).replace('listen 8080', `listen 127.0.0.1:${port}`),
  );
  await writeFile(
    join(folder, 'gateways.conf'),
    urls.map((url) => `server ${new URL(url).host} fail_timeout=2s;\n`),
  );
  const child = spawn(NGINX, ['-e', 'stderr', '-c', path, '-g', 'daemon off;'], { stdio: 'inherit' });
  return { child, url: `http://127.0.0.1:${port}` };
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
    await eventually(() => fetch(`${proxy.url}/readyz`));
  });

  afterAll(async () => {
    await Promise.all(processes.map((nertz) => nertz.signal('SIGKILL')));
    if (proxy?.child.kill()) await once(proxy.child, 'exit');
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
    expect(metrics[owner]['nertz_sockets{kind="pipe"}']).toBeGreaterThan(0);
    const playing = playLive(table, { playerId: ada.id, level: 'hard', paceMs: 20 });
    await table.until(({ foundations }) => foundations.length > 0);
    expect(await gateways[owner].nertz.signal('SIGTERM')).toBe(0);
    await playing;
    table.close();
    expect(await client.getMatch(id)).toMatchObject({ status: 'finished', handsPlayed: 2 });
    await eventually(async () => expect(await backend.query('SELECT FROM replays')).toHaveLength(1));
  });
});
