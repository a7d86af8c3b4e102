import { Socket } from 'node:net';
import pg from 'pg';
import { DataSource, type EntitySubscriberInterface, MigrationExecutor } from 'typeorm';
import { MIGRATIONS } from '../../../migrations/index.js';
import { ENTITIES } from './entities/index.js';

export const CONNECT_TIMEOUT_MS = 5000;
const QUERY_TIMEOUT_MS = 10_000;
/** Any number will do, as long as every process uses the same. */
const MIGRATION_LOCK = 0x6e657274;

/** Longer than the 10 s for which the pool keeps an idle connection, so only one that awaits an answer meets it. */
const SILENCE_MS = 15_000;

// The driver's own `query_timeout` would hand the dead connection back to the pool.
function socketWithTimeout(): Socket {
  const socket = new Socket();
  return socket.setTimeout(SILENCE_MS, () =>
    socket.destroy(Object.assign(new Error('Timeout: the database is silent'), { code: 'ETIMEDOUT' })),
  );
}

/** A process that freezes inside a transaction must not keep its locks. A pooler would refuse this as a startup parameter. */
const IDLE_TRANSACTION_TIMEOUT: EntitySubscriberInterface = {
  afterTransactionStart: ({ queryRunner }) =>
    queryRunner.query("SET LOCAL idle_in_transaction_session_timeout = '10s'"),
};

/**
 * @param onError Hears of idle connections that broke; the pool replaces them by itself.
 * @param timeouts For a server on Postgres, all of whose statements are short: neither side waits long for the other.
 */
export async function openDatabase(
  url: string,
  onError: (error: unknown) => void,
  timeouts = false,
): Promise<DataSource> {
  const source = await new DataSource({
    type: 'postgres',
    url,
    entities: ENTITIES,
    migrations: MIGRATIONS,
    installExtensions: false,
    connectTimeoutMS: CONNECT_TIMEOUT_MS,
    poolErrorHandler: onError,
    applicationName: 'nertz',
    extra: timeouts ? { stream: socketWithTimeout } : {},
  }).initialize();
  if (timeouts) source.subscribers.push(IDLE_TRANSACTION_TIMEOUT);
  return source;
}

/** A few connections apart from TypeORM's, which `pg_stat_activity` lists under the given name. */
export function openPool(url: string, applicationName: string, onError: (error: unknown) => void): pg.Pool {
  return new pg.Pool({
    connectionString: url,
    application_name: applicationName,
    max: 3,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    query_timeout: QUERY_TIMEOUT_MS,
  }).on('error', (error) => onError(error));
}

/** Why a server could not write to this database, or null. It asks in a transaction, which some poolers refuse. */
export function writeRefusal(source: DataSource): Promise<string | null> {
  return source.transaction(async (manager) => {
    const [{ readOnly, allowed, role }] = await manager.query<
      [{ readOnly: boolean; allowed: boolean | null; role: string }]
    >(
      `SELECT current_setting('transaction_read_only')::boolean AS "readOnly", quote_ident(current_user) AS role,
        has_table_privilege(to_regclass('owed_work'), 'INSERT, DELETE') AS allowed`,
    );
    if (readOnly)
      return 'It is read-only. Give the address of the primary, with default_transaction_read_only off';
    if (allowed !== false) return null;
    return `The role ${role} may not write to its tables. Grant it SELECT, INSERT, UPDATE and DELETE on them, and USAGE on their sequences`;
  });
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
