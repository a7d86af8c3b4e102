import { spawnSync } from 'node:child_process';
import { cp, readdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterEach, describe, expect, it } from '@jest/globals';
import { findEmbedded } from '#nertz/embedded';
import { closeClients, column, connect, until } from './clients.js';
import { emptyFolder, initialisedFolder, removeFolders } from './folders.js';
import { killProcesses, launch } from './processes.js';

const UNSHARE = ['unshare', '--map-root-user', '--mount', '--pid', '--net', '--fork', '--kill-child'];
const hasContainers = spawnSync(UNSHARE[0], [...UNSHARE.slice(1), 'true']).status === 0;
const RUNNING = { url: expect.any(String) };
const refusal = (words: string) => ({ error: expect.stringContaining(words) });

afterEach(async () => {
  await closeClients();
  await killProcesses();
  await removeFolders();
});

const serve = (folder: string) => launch('server.js', [folder]);

async function tooLongForASocket() {
  const folder = join(await emptyFolder(), 'a long path '.repeat(10));
  await rename(await initialisedFolder(), folder);
  return folder;
}

/** A server with pids, ports and mounts of its own, to which the folder appears at another path. */
async function serveInContainer(folder: string) {
  const at = await emptyFolder();
  const mount = ['sh', '-c', 'mount --bind "$0" "$1" && shift && exec "$@"', folder, at];
  return launch('server.js', [at], {}, [...UNSHARE, ...mount]);
}

/** A folder whose server was killed, with a lock that says it ran somewhere else. */
async function lockedFrom(change: (holder) => void) {
  const folder = await initialisedFolder();
  const server = serve(folder);
  await server.report;
  await server.kill();
  const file = join(folder, 'lock', ...(await readdir(join(folder, 'lock'))));
  const holder = JSON.parse(await readFile(file, 'utf8'));
  change(holder);
  await writeFile(file, JSON.stringify(holder));
  return folder;
}

(hasContainers ? describe : describe.skip)('a folder that containers share', () => {
  it('is refused to a second server, is open to commands, and is free again after a crash', async () => {
    const folder = await initialisedFolder();
    const first = await serveInContainer(folder);
    expect(await first.report).toMatchObject(RUNNING);
    expect(await (await serveInContainer(folder)).report).toEqual(refusal('is in use by a running server'));
    expect(await serve(folder).report).toEqual(refusal('is in use by a running server'));
    expect(await column(await connect(await findEmbedded(folder)), 'SELECT 1')).toEqual([1]);
    await first.kill();
    await until(async () => (await findEmbedded(folder)) === null);
    expect(await (await serveInContainer(folder)).report).toMatchObject(RUNNING);
  });

  it('is refused when its server has no socket in it to ask', async () => {
    const folder = await tooLongForASocket();
    expect(await serve(folder).report).toMatchObject(RUNNING);
    expect(await (await serveInContainer(folder)).report).toEqual(refusal('cannot be checked from here'));
  });
});

describe('a lock', () => {
  it('from another machine is refused, with the way out', async () => {
    const folder = await lockedFrom(({ place }) =>
      Object.assign(place, { host: 'elsewhere', boot: 'its own' }),
    );
    expect(await serve(folder).report).toEqual(
      refusal(`on elsewhere). If that server has stopped, delete ${join(folder, 'lock')}`),
    );
    expect(await findEmbedded(folder)).toBeNull();
  });

  it('as the first release wrote it is cleared after a crash', async () => {
    const folder = await lockedFrom((holder) =>
      Object.assign(holder, { place: undefined, device: undefined }),
    );
    expect(await serve(folder).report).toMatchObject(RUNNING);
  });

  it('that came with a copy is cleared, and the original runs on', async () => {
    const [folder, copy] = [await initialisedFolder(), await initialisedFolder()];
    const { url } = await serve(folder).report;
    await cp(join(folder, 'lock'), join(copy, 'lock'), { recursive: true });
    expect(await serve(copy).report).toMatchObject(RUNNING);
    expect(await column(await connect(url), 'SELECT 1')).toEqual([1]);
  });
});

(process.platform === 'linux' ? describe : describe.skip)('a lock on Linux', () => {
  it('from before this machine restarted is cleared', async () => {
    expect(await serve(await lockedFrom(({ place }) => (place.boot = 'earlier'))).report).toMatchObject(
      RUNNING,
    );
  });
});
