import { access, constants, mkdir } from 'node:fs/promises';
import { resolve } from 'node:path';
import { removeSocket, urlOf } from './address.js';
import { DatabaseThread } from './database-thread.js';
import { EmbeddedError, folderError } from './embedded-error.js';
import { takeLock } from './lock.js';

const MAINTENANCE_INTERVAL_MS = 60_000;

export interface Embedded {
  /** A Postgres connection string, good in any process of this user on this machine. */
  url: string;
  /** Resolves, with the lock already released, if the database dies on its own. Never rejects. */
  failure: Promise<Error>;
  /** Dismisses any clients, checkpoints, closes and releases the lock. Safe to repeat, and after a failure. */
  stop: () => Promise<void>;
}

/** Starts the database in a data folder, which is created if need be. Rejects with an EmbeddedError. */
export async function startEmbedded(dataDir: string): Promise<Embedded> {
  if (dataDir === '') throw new EmbeddedError('The path of the data folder is empty');
  const folder = resolve(dataDir);
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await access(folder, constants.W_OK | constants.X_OK);
    return await startIn(folder);
  } catch (error) {
    throw folderError(folder, error);
  }
}

async function startIn(folder: string): Promise<Embedded> {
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

  thread.send('open');
  await thread.next('open').catch(async (error: unknown) => {
    await released;
    throw error;
  });
  return {
    url: urlOf(address),
    failure: new Promise((fail) => void released.then((cause) => cause && fail(cause))),
    stop: async () => {
      await thread.stop();
      await released;
    },
  };
}
