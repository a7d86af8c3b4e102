import { execFileSync } from 'node:child_process';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from '../free-port.js';
import { Child } from './child.js';

const DEBIAN = '/usr/lib/postgresql';
const output = (command, ...args) => execFileSync(command, args, { encoding: 'utf8' }).trim();

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'nertz-faults-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

function postgresProgram(name) {
  const newest = existsSync(DEBIAN) ? Math.max(...readdirSync(DEBIAN).map(Number)) : null;
  return join(newest === null ? output('pg_config', '--bindir') : `${DEBIAN}/${newest}/bin`, name);
}

/** A throwaway Postgres on loopback. Its `stop` is the immediate kind, after which it must replay its WAL. */
export async function createPostgres() {
  const folder = scratchFolder();
  const port = await freePort();
  // Postgres refuses to run as root.
  const [uid, gid] = ['-u', '-g'].map((flag) =>
    process.getuid() === 0 ? Number(output('id', flag, 'postgres')) : undefined,
  );
  if (uid !== undefined) chownSync(folder, uid, gid);
  const run = (name, ...args) =>
    new Child(postgresProgram(name), ['-D', 'data', ...args], {
      cwd: folder,
      uid,
      gid,
      lastSignal: 'SIGQUIT',
    });
  await run('initdb', '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--locale=C', '--no-sync').succeeds();
  return restartable(`postgres://postgres@127.0.0.1:${port}/postgres`, /ready to accept connections/, () =>
    run('postgres', '-p', port, '-h', '127.0.0.1', '-k', folder),
  );
}

/** A throwaway Redis on loopback that saves nothing. */
export async function createRedis() {
  const port = await freePort();
  const args = ['--bind', '127.0.0.1', '--port', port, '--save', '', '--maxmemory-policy', 'noeviction'];
  const cwd = scratchFolder();
  return restartable(
    `redis://127.0.0.1:${port}`,
    /Ready to accept/,
    () => new Child('redis-server', args, { cwd }),
  );
}

async function restartable(url, ready, launch) {
  let child;
  const start = () => (child = launch()).prints(ready);
  await start();
  return { url, start, stop: () => child.stop() };
}
