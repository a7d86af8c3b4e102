import { resolve } from 'node:path';
import { EmbeddedError, findEmbedded, hasDatabase, type Running, startEmbedded } from '@nertz/embedded';
import {
  applyMigrations,
  openStorage,
  requireData,
  requireSchema,
  type Storage,
} from '../service/backends.js';
import { Lifetime } from '../service/lifetime.js';
import { readSettings, type Settings } from '../service/settings.js';
import { messageOf, UserError } from '../user-error.js';
import { copyDatabase, countRows, requireUnused } from './copy-database.js';
import { scratchFolder } from './scratch-folder.js';

const SNAPSHOT_STOPS_WITHIN_MS = 20_000;

function settingsFor(target: string, source: Settings): Settings {
  if (/^postgres(ql)?:\/\//.test(target)) return { ...source, DATABASE_URL: target };
  if (target === '' || target.includes('://'))
    throw new UserError('The target must be a postgres:// URL or a folder');
  if (source.DATABASE_URL === undefined && resolve(target) === resolve(source.NERTZ_DATA_DIR))
    throw new UserError('The target is the folder that would be copied');
  return { ...source, DATABASE_URL: undefined, NERTZ_DATA_DIR: target };
}

async function openTarget(settings: Settings, lifetime: Lifetime): Promise<Storage> {
  const storage = await openStorage(settings, 'start', lifetime).catch((error: unknown) => {
    throw new UserError(messageOf(error).replace('the database at DATABASE_URL', 'the target'));
  });
  await applyMigrations(storage);
  return storage;
}

/** Runs a copy of a server's files. Reading the server itself in one transaction would stop every table. */
async function openSnapshot(
  server: Running,
  folder: string,
  settings: Settings,
  lifetime: Lifetime,
): Promise<Storage> {
  const snapshot = await startEmbedded(folder, { copyOf: server });
  lifetime.onStop(snapshot.stop, SNAPSHOT_STOPS_WITHIN_MS);
  return openStorage({ ...settings, DATABASE_URL: snapshot.url }, 'attach', lifetime);
}

async function copyRunning(server: Running, to: Settings, lifetime: Lifetime): Promise<Map<string, number>> {
  if (to.DATABASE_URL === undefined && !hasDatabase(to.NERTZ_DATA_DIR))
    return countRows((await openSnapshot(server, to.NERTZ_DATA_DIR, to, lifetime)).database);
  const target = await openTarget(to, lifetime);
  await requireUnused(target.database.manager);
  const snapshot = await openSnapshot(server, await scratchFolder(lifetime), to, lifetime);
  await applyMigrations(snapshot);
  return copyDatabase(snapshot.database, target.database);
}

async function copyAll(from: Settings, to: Settings, lifetime: Lifetime): Promise<Map<string, number>> {
  const url = from.DATABASE_URL === undefined ? await findEmbedded(from.NERTZ_DATA_DIR) : null;
  if (url !== null) return copyRunning({ dataDir: resolve(from.NERTZ_DATA_DIR), url }, to, lifetime);
  // Such as a backup that was cut short. Opening it would make an empty database, and copy that.
  if (from.DATABASE_URL === undefined && !hasDatabase(from.NERTZ_DATA_DIR))
    throw new UserError(`The data folder ${resolve(from.NERTZ_DATA_DIR)} holds no database`);
  const source = await openStorage(from, 'start', lifetime);
  await requireSchema(source);
  return copyDatabase(source.database, (await openTarget(to, lifetime)).database);
}

export function copy(target: string): Promise<void> {
  return Lifetime.run(async (lifetime) => {
    const settings = requireData(readSettings(process.env));
    const counts = await copyAll(settings, settingsFor(target, settings), lifetime).catch(
      (error: unknown) => {
        if (error instanceof UserError) throw error;
        throw new UserError(
          error instanceof EmbeddedError ? error.message : `The copy failed: ${messageOf(error)}`,
        );
      },
    );
    for (const [table, rows] of counts) console.log(`${String(rows).padStart(12)}  ${table}`);
    console.log(`Copied ${counts.size} tables.`);
  });
}
