import { randomUUID } from 'node:crypto';
import { mkdtemp, readdir, readFile, rename, rm, rmdir, stat, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { addressSchema, probe, removeSocket, urlOf, type Address } from './address.js';
import { codeOf, EmbeddedError, folderError } from './embedded-error.js';

// The lock is a folder with one uniquely named file. A rename onto a folder that has a file fails, and
// a stale file is removed by its own name, so of two servers that race for a stale lock only one wins.
const LOCK = 'lock';
const ATTEMPTS = 5;

const holderSchema = z.object({
  pid: z.number().int().positive(),
  inode: z.string(),
  address: addressSchema,
});
type Holder = z.infer<typeof holderSchema>;

/** The url of the server that is running on a data folder, or null if there is none. */
export async function findEmbedded(dataDir: string): Promise<string | null> {
  const folder = resolve(dataDir);
  try {
    for (const file of await lockFiles(folder)) {
      const holder = await readHolder(folder, file);
      if (holder && (await isRunning(holder))) return urlOf(holder.address);
    }
    return null;
  } catch (error) {
    throw folderError(folder, error);
  }
}

/** Takes the folder for the bridge that already listens at `address`, and returns the way to release it. */
export async function takeLock(folder: string, address: Address): Promise<() => Promise<void>> {
  const holder: Holder = { pid: process.pid, inode: await inodeOf(folder), address };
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
    const holder = await readHolder(folder, file);
    if (!holder) continue;
    if (await isRunning(holder)) {
      throw new EmbeddedError(`The data folder ${folder} is in use by a running server (pid ${holder.pid})`);
    }
    await removeSocket(holder.address);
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

/** Null for a file that has gone, that a power cut tore, or that came with a copy of another folder. */
async function readHolder(folder: string, file: string): Promise<Holder | null> {
  try {
    const { data } = holderSchema.safeParse(JSON.parse(await readFile(file, 'utf8')));
    return data?.inode === (await inodeOf(folder)) ? data : null;
  } catch (error) {
    if (error instanceof SyntaxError || codeOf(error) === 'ENOENT') return null;
    throw error;
  }
}

/** A pid is reused, so the proof of life is the listener, which dies with its process. */
async function isRunning({ pid, address }: Holder): Promise<boolean> {
  const state = await probe(address);
  // A kill leaves the socket in place, so someone has removed it, perhaps from a live server.
  if (state === 'missing') return pid !== process.pid && exists(pid);
  // Unlike a socket's random path, a port can pass to another program.
  return state === 'listening' && ('path' in address || exists(pid));
}

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

async function inodeOf(folder: string): Promise<string> {
  return String((await stat(folder, { bigint: true })).ino);
}
