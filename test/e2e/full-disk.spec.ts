import { cp, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { afterEach, describe, expect, it } from '@jest/globals';
import pg from 'pg';
import { startEmbedded } from '#nertz/embedded';
import { emptyFolder, initialisedFolder, removeFolders } from '../embedded/folders.js';
import { Child } from '../faults/child.js';
import { findProgram } from '../find-program.js';
import { freePort } from '../free-port.js';
import { describeWithDisks, MIB, smallDisk } from '../small-disk.js';
import { type Backend, TEST_DATABASE_URL } from './backend.js';
import { dealt, joined } from './plain-client.js';
import { runNertz } from './process.js';
import { scrape } from './scrape.js';
import { eventually, TestServer } from './server.js';

const BOTS = {
  seats: Array(2).fill({ kind: 'bot', paceMs: 0 }),
  rules: { maxHands: 1, nertzPileSize: 2, countdownMs: 0 },
};
const cleanUps = [];

afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
  await removeFolders();
});

async function mount(options: string) {
  const disk = await smallDisk(options);
  cleanUps.push(disk.remove);
  return disk;
}

function serve(env: Record<string, string>) {
  const server = new TestServer();
  server.backend = { env } as Backend;
  cleanUps.push(() => server.kill());
  return server.start();
}

const becomes = (server: TestServer, status: number) =>
  eventually(() => server.http.get('/readyz').expect(status));

(TEST_DATABASE_URL ? describe.skip : describeWithDisks)('the embedded database', () => {
  it.each([
    ['size=10m', 'is on a full disk: it needs 64 MiB free, and has 10'],
    ['ro', 'is not writable: its disk is read-only'],
    ['size=100m,nr_inodes=100', 'No space left on device'],
  ])('names the cause at a first start on a disk with %s', async (options, cause) => {
    const { path } = await mount(options);
    await expect(startEmbedded(join(path, 'new', 'folder'))).rejects.toThrow(cause);
  });

  it('stops taking matches as its disk fills, then stops, and carries on when there is room', async () => {
    const disk = await mount('size=160m');
    const folder = join(disk.path, 'data');
    await cp(await initialisedFolder(), folder, { recursive: true });
    const server = await serve({ NERTZ_DATA_DIR: folder });
    const { id, players, clients } = await dealt(server, 2);

    await disk.leave(44 * MIB);
    const { body } = await server
      .as(players[0])
      .post('/v1/matches')
      .send(BOTS)
      .expect(503)
      .expect('Retry-After', '60');
    expect(body).toMatchObject({
      code: 'unavailable',
      detail: expect.stringContaining('short of disk space'),
    });
    expect(await clients[0].send({ type: 'turn' })).toMatchObject({ ok: true });
    await server.http.get('/readyz').expect(200);
    const metrics = await scrape(server.url);
    expect(metrics.nertz_disk_reserve_bytes).toBe(48 * MIB);
    expect(metrics.nertz_disk_free_bytes).toBeGreaterThan(24 * MIB);
    expect(metrics.nertz_disk_free_bytes).toBeLessThan(48 * MIB);
    expect(metrics.nertz_database_size_bytes).toBeGreaterThan(5 * MIB);
    const copy = (target: string) => runNertz(['copy', target], server.backend.env);
    expect(await copy(join(disk.path, 'backup'))).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('is on a full disk'),
    });
    expect(await readdir(join(disk.path, 'backup'))).toEqual([]);

    await disk.leave(0);
    const { waste } = clients[0].view.seats[0];
    expect(await clients[0].send({ type: 'turn' })).toMatchObject({ ok: false, code: 'unavailable' });
    await becomes(server, 503);
    await server.http.get('/healthz').expect(200);
    await server.http.post('/v1/players').send({ name: 'Late' }).expect(503);
    await eventually(() => expect(server.logs).toContain('the disk of the data folder is full'));
    expect(await copy(await emptyFolder())).toMatchObject({ code: 0 });

    await disk.makeRoom();
    await becomes(server, 200);
    const back = await eventually(() => joined(server, players[0], id));
    expect(back.view.seats[0].waste).toEqual(waste);
    const match = await server.createMatch(players[0], BOTS);
    await eventually(async () =>
      expect((await server.http.get(`/v1/hands?matchId=${match.id}`)).body.items).not.toEqual([]),
    );
  });
});

(TEST_DATABASE_URL ? describeWithDisks : describe.skip)('Postgres', () => {
  it('fails /readyz while it is full or read-only', async () => {
    const [disk, port] = [await mount('size=100m'), await freePort()];
    const versions = (await readdir('/usr/lib/postgresql').catch(() => [])).map(
      (each) => `/usr/lib/postgresql/${each}/bin`,
    );
    // Postgres refuses to run as root, even as a namespace's own.
    const [command, ...args] = [...disk.enter, 'unshare', '--map-user=65534', '--map-group=65534'];
    const run = (name: string, ...rest: unknown[]) =>
      new Child(
        command,
        [...args, findProgram([name], versions), '-D', join(disk.mountPoint, 'data'), ...rest],
        { lastSignal: 'SIGQUIT' },
      );
    await run('initdb', '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--locale=C', '--no-sync').succeeds();
    const postgres = run('postgres', '-p', port, '-h', '127.0.0.1', '-k', disk.mountPoint);
    cleanUps.push(() => postgres.stop());
    await postgres.prints(/ready to accept connections/);
    const url = `postgres://postgres@127.0.0.1:${port}/postgres`;
    const server = await serve({ DATABASE_URL: url });
    const host = await server.signUp();
    await server.http.get('/readyz').expect(200);

    await disk.leave(0);
    await eventually(async () =>
      expect((await server.http.get('/readyz').expect(503)).body.detail).toContain('disk is full'),
    );
    await server.as(host).post('/v1/matches').send(BOTS).expect(503);
    await disk.makeRoom();
    await becomes(server, 200);

    const admin = new pg.Client(url);
    await admin.connect();
    cleanUps.push(() => admin.end());
    for (const [readOnly, status] of [
      ['on', 503],
      ['off', 200],
    ] as const) {
      await admin.query(`ALTER SYSTEM SET default_transaction_read_only = ${readOnly}`);
      await admin.query('SELECT pg_reload_conf()');
      await becomes(server, status);
    }
    await server.createMatch(host, BOTS);
  });
});
