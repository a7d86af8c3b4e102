import { existsSync } from 'node:fs';
import { access, constants, mkdir, stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { removeSocket, urlOf } from './address.js';
import { DatabaseThread } from './database-thread.js';
import { FULL_BELOW_BYTES, requireRoom } from './disk.js';
import { EmbeddedError, folderError } from './embedded-error.js';
import { hasDatabase } from './layout.js';
import { takeLock } from './lock.js';
import { type Running, takeSnapshot } from './snapshot.js';

const MAINTENANCE_INTERVAL_MS = 60_000;
const NEW_DATABASE_BYTES = 40 * 2 ** 20;

export interface Embedded {
  /** A Postgres connection string, good in any process of this user on this machine. */
  url: string;
  /** Resolves, with the lock already released, if the database dies on its own. Never rejects. */
  failure: Promise<Error>;
  /** Dismisses any clients, checkpoints, closes and releases the lock. Safe to repeat, and after a failure. */
  stop: () => Promise<void>;
}

export interface StartOptions {
  /** A server whose database the folder begins with, in place of an empty one. */
  readonly copyOf?: Running;
  /** Called once the rest of the start is the database's own thread's work. */
  readonly onOpening?: () => void;
}

/** Starts the database in a data folder, which is created if need be. Rejects with an EmbeddedError. */
export async function startEmbedded(dataDir: string, options: StartOptions = {}): Promise<Embedded> {
  if (dataDir === '') throw new EmbeddedError('The path of the data folder is empty');
  const folder = resolve(dataDir);
  try {
    await makeFolder(folder);
    await access(folder, constants.W_OK | constants.X_OK);
    requireRoom(folder, FULL_BELOW_BYTES + (hasDatabase(folder) ? 0 : NEW_DATABASE_BYTES));
    return await startIn(folder, options);
  } catch (error) {
    throw folderError(folder, error);
  }
}

/** A recursive `mkdir` reports a read-only or full disk as ENOENT, so the parents are made one by one. */
async function makeFolder(folder: string): Promise<void> {
  if (!existsSync(dirname(folder)) && dirname(folder) !== folder) await makeFolder(dirname(folder));
  await mkdir(folder, { mode: 0o700 }).catch(async (error: unknown) => {
    if (!(await stat(folder).catch(() => null))?.isDirectory()) throw error;
  });
}

async function startIn(folder: string, { copyOf, onOpening }: StartOptions): Promise<Embedded> {
  const thread = new DatabaseThread(folder);
  const { address } = await thread.next('listening');
  const release = await takeLock(folder, address).catch(async (error: unknown) => {
    await thread.stop();
    await removeSocket(address);
    throw error;
  });
  const maintenance = setInterval(() => thread.send('maintain'), MAINTENANCE_INTERVAL_MS);
  const released = thread.ended.then(async (cause) => {
    clearInterval(maintenance);
    // A lock that cannot be removed is stale from now on, and the next start clears it.
    await release().catch(() => undefined);
    await removeSocket(address);
    return cause;
  });
  const stop = async (): Promise<void> => {
    await thread.stop();
    await released;
  };

  try {
    if (copyOf) await takeSnapshot(copyOf, folder);
    thread.send('open');
    onOpening?.();
    await thread.next('open');
  } catch (error) {
    await stop();
    throw error;
  }
  return {
    url: urlOf(address),
    failure: new Promise((fail) => void released.then((cause) => cause && fail(cause))),
    stop,
  };
}
