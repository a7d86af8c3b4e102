import { resolve } from 'node:path';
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
import { copyDatabase } from './copy-database.js';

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

export function copy(target: string): Promise<void> {
  return Lifetime.run(async (lifetime) => {
    const settings = requireData(readSettings(process.env));
    const targetSettings = settingsFor(target, settings);
    // Never attached to a running server: one long transaction on the embedded database would stop every table.
    const source = await openStorage(settings, 'start', lifetime);
    await requireSchema(source);
    const { database } = await openTarget(targetSettings, lifetime);
    const counts = await copyDatabase(source.database, database).catch((error: unknown) => {
      throw error instanceof UserError ? error : new UserError(`The copy failed: ${messageOf(error)}`);
    });
    for (const [table, rows] of counts) console.log(`${String(rows).padStart(12)}  ${table}`);
    console.log(`Copied ${counts.size} tables.`);
  });
}
