import { createReadStream } from 'node:fs';
import { mkdir, open, readdir, readFile, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import pg from 'pg';
import { COPIER } from './application-names.js';
import { databaseSize, diskSpace, ignoreMissing, requireRoom } from './disk.js';
import { EmbeddedError, reasonOf } from './embedded-error.js';
import { CLUSTER, DRAFT } from './layout.js';
import { syncPath, syncTree } from './synced-fs.js';

const WAL = 'pg_wal';
const WAL_FILE = /^[\dA-F]{24}$/;
const CONTROL_FILE = join('global', 'pg_control');
const CHUNK_BYTES = 2 ** 20;

/** A server, as `findEmbedded` found it. */
export interface Running {
  readonly dataDir: string;
  readonly url: string;
}

/** Not `copyFile`, which takes a file's size once, while a vacuum may shorten it. */
async function copyLiveFile(from: string, to: string): Promise<void> {
  const file = await open(to, 'wx', 0o600);
  try {
    for await (const chunk of createReadStream(from, { highWaterMark: CHUNK_BYTES })) {
      await file.writeFile(chunk as Buffer);
      // On a disk that they share, the server's next commit would wait behind all that is unsynced.
      await file.datasync();
    }
  } finally {
    await file.close();
  }
}

async function copyAllButWal(from: string, to: string): Promise<void> {
  await mkdir(to, { mode: 0o700 });
  for (const entry of await readdir(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    if (entry.isDirectory()) await copyAllButWal(source, target);
    else if (!WAL_FILE.test(entry.name)) await copyLiveFile(source, target).catch(ignoreMissing);
  }
}

/**
 * The server makes no checkpoint while a copier is connected. So its write-ahead log holds a whole image of every page
 * that has changed since the last one, and holds it before the page is written. Files that are read at any moments,
 * and then that log, are therefore a database after a crash, which Postgres recovers to the end of the log.
 */
async function copyCluster(url: string, from: string, to: string): Promise<void> {
  const client = new pg.Client({ connectionString: url, application_name: COPIER });
  // A lost connection fails the next query.
  await client.on('error', () => {}).connect();
  const lastWalFile = async (): Promise<string> => {
    const { rows } = await client.query<{ name: string }>(
      'SELECT pg_walfile_name(pg_current_wal_flush_lsn()) AS name',
    );
    return rows[0]?.name ?? '';
  };
  try {
    // Takes its turn behind a checkpoint that is already under way.
    await lastWalFile();
    const control = await readFile(join(from, CONTROL_FILE));
    await copyAllButWal(from, to);
    const last = await lastWalFile();
    for (const name of (await readdir(join(from, WAL))).sort()) {
      if (WAL_FILE.test(name) && name <= last) await copyLiveFile(join(from, WAL, name), join(to, WAL, name));
    }
    if (!control.equals(await readFile(join(from, CONTROL_FILE))))
      throw new Error('it stopped meanwhile, or is of an earlier release. Try again');
  } finally {
    await client.end();
  }
}

/** Gives a locked, empty data folder the database of a running server. It has its name only once it is whole. */
export async function takeSnapshot({ dataDir, url }: Running, folder: string): Promise<void> {
  const [cluster, draft] = [join(dataDir, CLUSTER), join(folder, DRAFT)];
  await rm(draft, { recursive: true, force: true });
  try {
    // The server may be on this disk too.
    requireRoom(folder, (await databaseSize(dataDir)) + diskSpace(folder).reserveBytes);
    await copyCluster(url, cluster, draft);
  } catch (error) {
    await rm(draft, { recursive: true, force: true });
    if (error instanceof EmbeddedError) throw error;
    throw new EmbeddedError(`The server on ${dataDir} could not be copied: ${reasonOf(error)}`);
  }
  syncTree(draft);
  await rename(draft, join(folder, CLUSTER));
  syncPath(folder);
}
