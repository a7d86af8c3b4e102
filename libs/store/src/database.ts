import { DataSource, MigrationExecutor } from 'typeorm';
import { MIGRATIONS } from '../../../migrations/index.js';
import { ENTITIES } from './entities/index.js';

export const CONNECT_TIMEOUT_MS = 5000;
/** Any number will do, as long as every process uses the same. */
const MIGRATION_LOCK = 0x6e657274;

/** @param onError Hears of idle connections that broke; the pool replaces them by itself. */
export function openDatabase(url: string, onError: (error: unknown) => void): Promise<DataSource> {
  return new DataSource({
    type: 'postgres',
    url,
    entities: ENTITIES,
    migrations: MIGRATIONS,
    installExtensions: false,
    connectTimeoutMS: CONNECT_TIMEOUT_MS,
    poolErrorHandler: onError,
  }).initialize();
}

export async function pendingMigrations(source: DataSource): Promise<string[]> {
  return (await new MigrationExecutor(source).getPendingMigrations()).map(({ name }) => name);
}

/** Applies the pending migrations in one transaction, one process at a time, and returns their names. */
export function migrate(source: DataSource): Promise<string[]> {
  return source.transaction(async (manager) => {
    await manager.query('SELECT pg_advisory_xact_lock($1)', [MIGRATION_LOCK]);
    const applied = await new MigrationExecutor(source, manager.queryRunner).executePendingMigrations();
    return applied.map(({ name }) => name);
  });
}
