import { existsSync } from 'node:fs';
import { chmod, cp, mkdir, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterEach, describe, expect, it, jest } from '@jest/globals';
import { EmbeddedError, findEmbedded, startEmbedded } from '#nertz/embedded';
import { closeClients, column, connect, until } from './clients.js';
import { emptyFolder, initialisedFolder, removeFolders } from './folders.js';
import { killProcesses, launch, pathOf } from './processes.js';

const stops = [];

async function start(folder) {
  const embedded = await startEmbedded(folder);
  stops.push(embedded.stop);
  return embedded;
}

afterEach(async () => {
  jest.useRealTimers();
  await closeClients();
  await killProcesses();
  for (const stop of stops.splice(0)) await stop();
  await removeFolders();
});

describe('a crash', () => {
  it('loses no acknowledged row, and leaves the folder to exactly one of the next starts', async () => {
    const folder = await initialisedFolder();
    const server = launch('server.js', [folder]);
    const { url } = await server.report;
    await (await connect(url)).query('CREATE TABLE moves (seq int PRIMARY KEY)');
    const acknowledged = [];
    let next = 0;
    const write = async () => {
      const client = await connect(url);
      for (;;)
        acknowledged.push(...(await column(client, 'INSERT INTO moves VALUES ($1) RETURNING seq', [next++])));
    };
    const writers = Promise.allSettled([write(), write(), write()]);
    await until(() => acknowledged.length >= 200);
    await server.kill();
    await writers;
    expect(await findEmbedded(folder)).toBeNull();

    const starts = await Promise.allSettled([start(folder), start(folder), start(folder)]);
    const refusal = `The data folder ${folder} is in use by a running server (pid ${process.pid})`;
    expect(starts.flatMap(({ reason }) => reason?.message ?? [])).toEqual([refusal, refusal]);
    const client = await connect(await findEmbedded(folder));
    expect(await column(client, 'SELECT seq FROM moves')).toEqual(expect.arrayContaining(acknowledged));
  });

  it('during the first start leaves a folder that starts', async () => {
    const folder = join(await emptyFolder(), 'not', 'yet');
    const server = launch('server.js', [folder]);
    await until(() => existsSync(join(folder, 'postgres.new', 'base')));
    await server.kill();
    expect(await readdir(folder)).not.toContain('postgres');

    const { url, stop } = await start(folder);
    expect(await column(await connect(url), 'SELECT 1')).toEqual([1]);
    await stop();
    expect(await readdir(folder)).toEqual(['postgres']);
  });

  it('of the database alone is reported as a failure, and frees the folder', async () => {
    const folder = await initialisedFolder();
    const { url, failure } = await start(folder);
    const client = await connect(url);
    await rm(join(folder, 'postgres', 'global', 'pg_control'));
    await expect(client.query('CHECKPOINT')).rejects.toThrow(/terminated|ECONNRESET/);
    expect(await failure).toBeInstanceOf(EmbeddedError);
    expect((await failure).message).toMatch(/^The database in .* stopped: .*pg_control.*$/);
    expect(await findEmbedded(folder)).toBeNull();
    await expect(start(folder)).rejects.toThrow(/^The database in .* is damaged or unreadable: .+$/);
    expect(await readdir(folder)).toEqual(['postgres']);
  });
});

describe('a server', () => {
  it('syncs its log before it acknowledges a commit, and ends without a sound or a handle', async () => {
    const folder = await initialisedFolder();
    const log = join(await emptyFolder(), 'synced');
    const env = { FSYNC_LOG: log, NODE_OPTIONS: `--require ${JSON.stringify(pathOf('record-fsync.cjs'))}` };
    const server = launch('server.js', [folder], env);
    const { url, signals } = await server.report;
    expect(signals).toEqual([]);
    const client = await connect(url);
    await client.query('CREATE TABLE moves (seq int)');
    const [segment] = await column(client, 'SELECT pg_walfile_name(pg_current_wal_lsn())');
    const { ino } = await stat(join(folder, 'postgres', 'pg_wal', segment));
    await writeFile(log, '');
    for (const seq of [1, 2, 3]) {
      await client.query('INSERT INTO moves VALUES ($1)', [seq]);
      expect(await readFile(log, 'utf8')).toBe(`${ino}\n`.repeat(seq));
    }
    await expect(client.query('SELECT 1 / 0')).rejects.toThrow('division by zero');

    await client.query('BEGIN; INSERT INTO moves VALUES (4)');
    server.child.disconnect();
    expect(await server.ended).toEqual({ code: 0, output: '' });
    expect(await readdir(folder)).toEqual(['postgres']);
    expect(await column(await connect((await start(folder)).url), 'SELECT seq FROM moves')).toEqual([
      1, 2, 3,
    ]);
  });

  it('keeps other processes out of its folder, but not out of a copy', async () => {
    const folder = await initialisedFolder();
    const { url } = await start(folder);
    expect(await launch('server.js', [folder]).report).toEqual({
      error: `EmbeddedError: The data folder ${folder} is in use by a running server (pid ${process.pid})`,
    });
    expect(await findEmbedded(folder)).toBe(url);
    expect((await stat(decodeURIComponent(new URL(url).hostname))).mode & 0o777).toBe(0o700);

    const copy = await emptyFolder();
    await cp(join(folder, 'lock'), join(copy, 'lock'), { recursive: true });
    expect(await findEmbedded(copy)).toBeNull();
  });

  it('listens on loopback behind a password when its path is too long for a socket', async () => {
    const folder = join(await emptyFolder(), 'a löng 100% path '.repeat(10));
    await rename(await initialisedFolder(), folder);
    const { url } = await start(folder);
    expect(new URL(url).hostname).toBe('127.0.0.1');
    expect(await column(await connect(await findEmbedded(folder)), 'SELECT 1')).toEqual([1]);
    await expect(connect(url.replace(/:\w+@/, ':wrong@'))).rejects.toMatchObject({ code: '28P01' });
    await expect(start(folder)).rejects.toThrow('is in use');
  });

  it('vacuums the tables that need it and checkpoints, every minute', async () => {
    const folder = await initialisedFolder();
    jest.useFakeTimers({ doNotFake: ['nextTick', 'setImmediate', 'setTimeout', 'clearTimeout'] });
    const client = await connect((await start(folder)).url);
    await client.query(`CREATE TABLE quiet (n int); CREATE TABLE "Busy" AS SELECT generate_series(1, 500)`);
    await client.query('DELETE FROM "Busy"');
    const [written] = await column(client, 'SELECT pg_current_wal_lsn()');
    jest.advanceTimersByTime(60_000);
    const checkpointed = 'SELECT redo_lsn >= $1 FROM pg_control_checkpoint()';
    await until(async () => (await column(client, checkpointed, [written]))[0]);
    expect(await column(client, 'SELECT relname FROM pg_stat_user_tables WHERE vacuum_count > 0')).toEqual([
      'Busy',
    ]);
  });
});

describe('a bad data folder', () => {
  it('is refused when it is a file, lies under one or has no name', async () => {
    const file = join(await emptyFolder(), 'notes.txt');
    await writeFile(file, 'notes');
    await expect(start(file)).rejects.toThrow(`The data folder ${file} is a file, not a folder`);
    await expect(start(join(file, 'data'))).rejects.toThrow('has a file where its path needs a folder');
    await expect(start('')).rejects.toThrow(EmbeddedError);
    expect(await findEmbedded(file)).toBeNull();
  });

  it('is refused when it cannot be written', async () => {
    const folder = await emptyFolder();
    await chmod(folder, 0o555);
    expect(await launch('server.js', [folder, 'unprivileged']).report).toEqual({
      error: `EmbeddedError: The data folder ${folder} is not writable by this user`,
    });
  });

  it('is refused and left alone when it holds something other than a database', async () => {
    const folder = await emptyFolder();
    await mkdir(join(folder, 'postgres'));
    await writeFile(join(folder, 'postgres', 'notes.txt'), 'notes');
    await expect(start(folder)).rejects.toThrow('is damaged or unreadable: postgres/PG_VERSION is missing');
    expect(await readdir(folder, { recursive: true })).toEqual(['postgres', join('postgres', 'notes.txt')]);
  });
});
