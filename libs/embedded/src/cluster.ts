import { once } from 'node:events';
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { PGlite } from '@electric-sql/pglite';
import { EmbeddedError, reasonOf } from './embedded-error.js';
import { CLUSTER, DRAFT } from './layout.js';
import { SyncedFS, syncPath, syncTree } from './synced-fs.js';

const START_PARAMS = [
  // -F turns fsync off, and the default method, fdatasync, does nothing under Emscripten.
  ...PGlite.defaultStartParams.filter((param) => param !== '-F'),
  '-c',
  'wal_sync_method=fsync',
  // WebAssembly's memory is resident whether used or not, and the system caches the files anyway.
  '-c',
  'shared_buffers=32MB',
];

const DISK_FAULT = /No space left on device|Quota exceeded|Read-only file system/i;

/** Opens Postgres's own files in a locked data folder, creating them on the first start. */
export async function openCluster(folder: string): Promise<PGlite> {
  const cluster = join(folder, CLUSTER);
  if (!existsSync(cluster)) await createCluster(folder, cluster);
  const damaged = (reason: string): EmbeddedError =>
    new EmbeddedError(`The database in ${folder} is damaged or unreadable: ${reason}`);
  // Without this file PGlite would write a new database over what is left.
  if (!existsSync(join(cluster, 'PG_VERSION'))) throw damaged('postgres/PG_VERSION is missing');

  let fatalMessage: string | undefined;
  try {
    return await PGlite.create({
      fs: new SyncedFS(cluster),
      startParams: START_PARAMS,
      onStderr: (line) => {
        fatalMessage ??= /(?:FATAL|PANIC|^postgres):\s+(.+)/.exec(line)?.[1];
        return true;
      },
    });
  } catch (error) {
    const reason = fatalMessage ?? reasonOf(error);
    if (!DISK_FAULT.test(reason)) throw damaged(reason);
    throw new EmbeddedError(`The database in ${folder} cannot write to its disk: ${reason}`);
  }
}

async function createCluster(folder: string, cluster: string): Promise<void> {
  const draft = join(folder, DRAFT);
  rmSync(draft, { recursive: true, force: true });
  mkdirSync(draft, { mode: 0o700 });
  try {
    const initdb = new Worker(new URL('./initdb-thread.js', import.meta.url), { workerData: draft });
    const [code] = await once(initdb, 'exit');
    if (code !== 0) throw new Error(`initdb ended with exit code ${code}`);
  } catch (error) {
    rmSync(draft, { recursive: true, force: true });
    throw new EmbeddedError(`A database could not be created in ${folder}: ${reasonOf(error)}`);
  }
  syncTree(draft);
  renameSync(draft, cluster);
  syncPath(folder);
}
