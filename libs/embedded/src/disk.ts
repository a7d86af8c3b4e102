import { statfsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { codeOf, EmbeddedError } from './embedded-error.js';
import { CLUSTER } from './layout.js';

const MIB = 2 ** 20;
/** Postgres dies if it cannot make the next 16 MiB file of its write-ahead log, and even a read may write to that log. */
export const FULL_BELOW_BYTES = 24 * MIB;
/** A thousand at once would hold up the event loop. */
const FILES_AT_ONCE = 25;
const LOW_BELOW = { share: 0.1, least: 48 * MIB, most: 256 * MIB };

export interface DiskSpace {
  readonly freeBytes: number;
  /** What is left under this is kept for the matches that are running. */
  readonly reserveBytes: number;
}

/** The room on a folder's disk. A file system that reports no size counts as endless. */
export function diskSpace(folder: string): DiskSpace {
  const { bsize, blocks, bavail } = statfsSync(folder);
  const { share, least, most } = LOW_BELOW;
  return {
    freeBytes: blocks === 0 ? Infinity : bavail * bsize,
    reserveBytes: Math.min(most, Math.max(least, share * blocks * bsize)),
  };
}

export const isFull = (folder: string): boolean => diskSpace(folder).freeBytes < FULL_BELOW_BYTES;

export function requireRoom(folder: string, bytes: number): void {
  const { freeBytes } = diskSpace(folder);
  if (freeBytes >= bytes) return;
  throw new EmbeddedError(
    `The data folder ${folder} is on a full disk: it needs ${Math.ceil(bytes / MIB)} MiB free, and has ${Math.floor(freeBytes / MIB)}`,
  );
}

/** Postgres removes temporary files, and those of dropped tables, at any time. */
export function ignoreMissing(error: unknown): null {
  if (codeOf(error) === 'ENOENT') return null;
  throw error;
}

async function sizeOf(path: string): Promise<number> {
  const found = await stat(path).catch(ignoreMissing);
  if (!found?.isDirectory()) return found?.size ?? 0;
  const names = await readdir(path);
  let total = 0;
  while (names.length > 0) {
    const sizes = await Promise.all(names.splice(0, FILES_AT_ONCE).map((name) => sizeOf(join(path, name))));
    total = sizes.reduce((sum, size) => sum + size, total);
  }
  return total;
}

/** The bytes of the database's files, with its write-ahead log. Unlike `pg_database_size`, it holds up no move. */
export const databaseSize = (dataDir: string): Promise<number> => sizeOf(join(dataDir, CLUSTER));
