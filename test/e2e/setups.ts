import { randomUUID } from 'node:crypto';
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from '@jest/globals';
import type { Queues } from '@nertz/queue';
import { applyMigrations, openQueues, openStorage } from '../../apps/cli/src/service/backends.js';
import { Lifetime } from '../../apps/cli/src/service/lifetime.js';
import { readSettings } from '../../apps/cli/src/service/settings.js';
import { Child } from '../faults/child.js';
import { findProgram } from '../find-program.js';
import { freePort } from '../free-port.js';
import { queryAt } from './backend.js';
import { BRIEF_MATCH } from './cluster.js';
import { Nertz } from './process.js';
import { eventually, TestServer } from './server.js';

/** Opens the backends in this process, as `nertz serve` does. */
export function withQueues(env: Record<string, string>, use: (queues: Queues) => Promise<void>) {
  return Lifetime.run(async (lifetime) => {
    const settings = readSettings({ ...env, LOG_LEVEL: 'silent' });
    const storage = await openStorage(settings, 'start', lifetime, { serving: true });
    await applyMigrations(storage);
    await use(await openQueues(settings, storage, lifetime));
  });
}

export async function runsAJob(queues: Queues) {
  const worker = queues.work('bots', 1, async () => {});
  // `events.once` would reject at an error, from which the worker is to recover.
  const completed = new Promise((resolve) => worker.once('completed', resolve));
  await eventually(() => queues.requestBot({ matchId: randomUUID(), playerId: 'bot-1' }));
  await completed;
  await worker.close();
}

/**
 * Has `nertz serve` play a match of bots and store its replay. Returns the lines that it logged.
 * @param databaseUrl Where the test looks for that replay.
 */
export async function serveAMatch(env: Record<string, string>, databaseUrl: string) {
  const server = new TestServer();
  server.process = new Nertz(['serve'], { PORT: '0', ...env });
  try {
    [, server.url] = await server.process.prints(/running at (\S+)\n/);
    const { id } = await server.createMatch(await server.signUp(), BRIEF_MATCH);
    const stored = () => queryAt(databaseUrl, 'SELECT FROM replays WHERE match_id = $1', [id]);
    await eventually(async () => expect(await stored()).toHaveLength(1));
  } finally {
    await server.process.signal('SIGTERM');
  }
  expect(await server.process.exited).toBe(0);
  return logOf(server.process);
}

export const logOf = ({ stderr }: Nertz) =>
  stderr
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

/** A program that listens on loopback, with a folder of its own. */
async function listening(
  program: string,
  ready: RegExp,
  argsFor: (port: string, folder: string) => string[],
) {
  const [port, folder] = [await freePort(), mkdtempSync(join(tmpdir(), 'nertz-setup-'))];
  chmodSync(folder, 0o755);
  const child = new Child(program, argsFor(port, folder), { cwd: folder });
  await child.prints(ready);
  const stop = async () => {
    await child.stop();
    rmSync(folder, { recursive: true });
  };
  return { port: Number(port), stop };
}

export async function startRedis(...args: string[]) {
  const redis = await listening('redis-server', /Ready to accept/, (port) => [
    '--bind',
    '127.0.0.1',
    '--port',
    port,
    '--save',
    '',
    ...args,
  ]);
  return { ...redis, url: `redis://127.0.0.1:${redis.port}` };
}

export const PGBOUNCER = findProgram(['pgbouncer'], ['/usr/sbin']);

/** PgBouncer with its defaults, before one database, which it offers under the name of each pool mode. */
export async function startPgBouncer(databaseUrl: string) {
  const { port: postgresPort, pathname, username } = new URL(databaseUrl);
  const bouncer = await listening(PGBOUNCER ?? 'pgbouncer', /process up/, (port, folder) => {
    const databases = ['session', 'transaction', 'statement'].map(
      (mode) =>
        `${mode} = host=127.0.0.1 port=${postgresPort} dbname=${pathname.slice(1)} user=${username} pool_mode=${mode}`,
    );
    const settings = [
      'listen_addr = 127.0.0.1',
      `listen_port = ${port}`,
      'unix_socket_dir =',
      'auth_type = any',
    ];
    writeFileSync(join(folder, 'ini'), ['[databases]', ...databases, '[pgbouncer]', ...settings].join('\n'));
    // It refuses to run as root.
    return [...(process.getuid() === 0 ? ['-u', 'nobody'] : []), 'ini'];
  });
  return { ...bouncer, urlFor: (mode: string) => `postgres://${username}@127.0.0.1:${bouncer.port}/${mode}` };
}
