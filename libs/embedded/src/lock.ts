import { randomUUID } from 'node:crypto';
import { mkdtemp, readdir, readFile, rename, rm, rmdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { type Address, addressIn, removeSocket, urlOf } from './address.js';
import { codeOf, EmbeddedError, folderError } from './embedded-error.js';
import { checkHolder, type Holder, holderAt, holderSchema } from './lock-holder.js';

// The lock is a folder with one uniquely named file. A rename onto a folder that has a file fails, and
// a stale file is removed by its own name, so of two servers that race for a stale lock only one wins.
const LOCK = 'lock';
const ATTEMPTS = 5;

/** The url of the server that is running on a data folder, or null if there is none. */
export async function findEmbedded(dataDir: string): Promise<string | null> {
  const folder = resolve(dataDir);
  try {
    for (const file of await lockFiles(folder)) {
      const holder = await readHolder(file);
      const found = holder && (await checkHolder(folder, holder));
      if (found?.state === 'running') return urlOf(found.address);
    }
    return null;
  } catch (error) {
    throw folderError(folder, error);
  }
}

/** Takes the folder for the bridge that already listens at `address`, and returns the way to release it. */
export async function takeLock(folder: string, address: Address): Promise<() => Promise<void>> {
  const holder = await holderAt(folder, address);
  const name = `${randomUUID()}.json`;
  const draft = await mkdtemp(join(folder, `${LOCK}-`));
  try {
    await writeFile(join(draft, name), JSON.stringify(holder), { mode: 0o600 });
    for (let attempt = 1; ; attempt++) {
      await clearStaleLock(folder);
      try {
        await rename(draft, join(folder, LOCK));
        return () => removeLock(folder, [join(folder, LOCK, name)]);
      } catch (error) {
        if (attempt === ATTEMPTS) throw error;
      }
    }
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

async function clearStaleLock(folder: string): Promise<void> {
  const files = await lockFiles(folder);
  for (const file of files) {
    const holder = await readHolder(file);
    if (!holder) continue;
    const { state } = await checkHolder(folder, holder);
    if (state === 'running') {
      throw new EmbeddedError(`The data folder ${folder} is in use by a running server (pid ${holder.pid})`);
    }
    if (state === 'unknown') {
      throw new EmbeddedError(
        `The data folder ${folder} may be in use by a server that cannot be checked from here ` +
          `(pid ${holder.pid} on ${holder.place?.host ?? 'an unknown host'}). If that server has stopped, delete ${join(folder, LOCK)}`,
      );
    }
    // By way of this folder, since the holder's own path may lead to the original of a copy.
    const socket = addressIn(folder, holder.address);
    if (socket !== null) await removeSocket(socket);
  }
  await removeLock(folder, files);
}

async function removeLock(folder: string, files: string[]): Promise<void> {
  for (const file of files) await rm(file, { force: true });
  // Fails, as it should, when another server has just taken the lock.
  await rmdir(join(folder, LOCK)).catch(() => undefined);
}

async function lockFiles(folder: string): Promise<string[]> {
  try {
    return (await readdir(join(folder, LOCK))).map((name) => join(folder, LOCK, name));
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return [];
    throw error;
  }
}

/** Null for a file that has gone, or that a power cut tore. */
async function readHolder(file: string): Promise<Holder | null> {
  try {
    return holderSchema.safeParse(JSON.parse(await readFile(file, 'utf8'))).data ?? null;
  } catch (error) {
    if (error instanceof SyntaxError || codeOf(error) === 'ENOENT') return null;
    throw error;
  }
}
