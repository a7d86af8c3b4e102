import { mkdir, rm } from 'node:fs/promises';
import { startEmbedded } from '#nertz/embedded';
import { type Backend, freshBackend, freshEmbedded } from '../e2e/backend.js';
import { TestServer } from '../e2e/server.js';
import { clockAt } from './clock.js';
import { unpackFolder } from './data-folder.js';

/** A fresh database, embedded or Postgres, that holds a release's schema and rows. Nothing has migrated it. */
export async function restoredDump(release): Promise<Backend> {
  const backend = await freshBackend();
  const folder = backend.env.NERTZ_DATA_DIR;
  const embedded = folder === undefined ? null : await startEmbedded(folder);
  try {
    await backend.query(String(release.bytes('database.sql.gz')));
  } finally {
    await embedded?.stop();
  }
  return backend;
}

/** The data folder that a release's own embedded database wrote. */
export async function restoredFolder(release): Promise<Backend> {
  const backend = await freshEmbedded();
  const folder = backend.env.NERTZ_DATA_DIR;
  await rm(folder, { recursive: true });
  await mkdir(folder, { mode: 0o700 });
  unpackFolder(release.bytes('data-folder.br'), folder);
  return backend;
}

/** Today's server, started on a release's data. Its clock goes on from `now`, or else from when that release stopped. */
export function serveFrozen(release, backend: Backend, now: number = release.stoppedAt): Promise<TestServer> {
  const server = new TestServer(clockAt(now));
  server.backend = backend;
  return server.start();
}
