import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { EmbeddedError, findEmbedded } from '@nertz/embedded';
import { Queues, redisRefusal } from '@nertz/queue';
import {
  codeOf,
  isOutage,
  migrate,
  openDatabase,
  pendingMigrations,
  remedyFor,
  settleTls,
  writeRefusal,
} from '@nertz/store';
import type { Logger } from 'pino';
import type { DataSource } from 'typeorm';
import { messageOf, UserError } from '../user-error.js';
import type { Lifetime } from './lifetime.js';
import { createLogger, logWarnings } from './logger.js';
import { runEmbedded } from './run-embedded.js';
import type { Settings } from './settings.js';

export interface Storage {
  readonly logger: Logger;
  readonly databaseUrl: string;
  readonly database: DataSource;
  /** This process runs the embedded database. */
  readonly embedded: boolean;
}

/** What to do about the embedded database: run it, use a server's, whichever of the two is possible, or await the one that is starting. */
export type EmbeddedUse = 'start' | 'attach' | 'either' | Promise<string>;

const UNREACHABLE = 'Cannot reach the database at DATABASE_URL';
const UNUSABLE = 'Cannot use the database at DATABASE_URL';

const explain =
  (what: string) =>
  (error: unknown): never => {
    if (error instanceof EmbeddedError) throw new UserError(error.message);
    const remedy = remedyFor(error);
    throw new UserError(`${what}: ${messageOf(error)}${remedy === null ? '' : `. ${remedy}`}`);
  };

/** For a part that uses the database as it starts. Any other error is a bug, and keeps its stack. */
export function explainDatabase(error: unknown): never {
  if (!isOutage(error) && codeOf(error) !== '42501') throw error;
  return explain('The database failed during the start')(error);
}

async function locate(settings: Settings, use: EmbeddedUse, lifetime: Lifetime): Promise<[string, boolean]> {
  if (settings.DATABASE_URL !== undefined)
    return [await settleTls(settings.DATABASE_URL).catch(explain(UNREACHABLE)), false];
  if (typeof use !== 'string') return [await use, true];
  const folder = settings.NERTZ_DATA_DIR;
  const running = use === 'start' ? null : await findEmbedded(folder);
  if (running !== null) return [running, false];
  if (use === 'attach')
    throw new UserError(`Set DATABASE_URL, or start a server on the data folder ${folder} first`);
  return [await runEmbedded(folder, lifetime), true];
}

/** Run in the wrong folder, a command for existing data would otherwise make an empty database and work on that. */
export function requireData(settings: Settings): Settings {
  if (settings.DATABASE_URL !== undefined || existsSync(settings.NERTZ_DATA_DIR)) return settings;
  throw new UserError(
    `There is no data folder ${resolve(settings.NERTZ_DATA_DIR)}: set NERTZ_DATA_DIR or DATABASE_URL`,
  );
}

/** @param serving The command runs no long statement, so a database that is long silent counts as away. */
export async function openStorage(
  settings: Settings,
  use: EmbeddedUse,
  lifetime: Lifetime,
  { serving = false } = {},
): Promise<Storage> {
  const logger = createLogger(settings.LOG_LEVEL);
  logWarnings(logger);
  const [databaseUrl, embedded] = await locate(settings, use, lifetime).catch((error: unknown) =>
    error instanceof UserError ? Promise.reject(error) : explain('Cannot start the embedded database')(error),
  );
  const servingOnPostgres = serving && settings.DATABASE_URL !== undefined;
  const database = await openDatabase(
    databaseUrl,
    (error) => logger.error({ err: error }, 'A database connection broke'),
    servingOnPostgres,
  ).catch(explain(embedded ? 'Cannot open the embedded database' : UNREACHABLE));
  lifetime.onStop(() => {
    // Reads that are still waiting their turn fail from here on, and nobody is left who wants them.
    logger.level = 'silent';
    return database.destroy();
  });
  const refusal = servingOnPostgres ? await writeRefusal(database).catch(explain(UNUSABLE)) : null;
  if (refusal !== null) throw new UserError(`${UNUSABLE}: ${refusal}`);
  return { logger, databaseUrl, database, embedded };
}

/** On connections of its own, which wait as long as a migration takes. */
export function applyMigrations({ databaseUrl }: Storage): Promise<string[]> {
  return openDatabase(databaseUrl, () => {})
    .then((database) => migrate(database).finally(() => database.destroy()))
    .catch(explain('Cannot migrate the database'));
}

/** A shared database is migrated only on request, because other processes may be using it. */
export async function requireSchema(storage: Storage): Promise<void> {
  if (storage.embedded) await applyMigrations(storage);
  else if ((await pendingMigrations(storage.database).catch(explain(UNUSABLE))).length > 0) {
    throw new UserError('The database needs migrations: run "nertz migrate" first');
  }
}

export async function openQueues(settings: Settings, storage: Storage, lifetime: Lifetime): Promise<Queues> {
  const redisUrl = settings.REDIS_URL ?? null;
  const refusal =
    redisUrl === null ? null : await redisRefusal(redisUrl).catch(explain('Cannot reach Redis at REDIS_URL'));
  if (refusal !== null) throw new UserError(`Cannot use Redis at REDIS_URL: ${refusal}`);
  const embedded = settings.DATABASE_URL === undefined;
  const queues = new Queues({ databaseUrl: storage.databaseUrl, redisUrl, embedded }, (error) =>
    storage.logger.error({ err: error }, 'A queue or a job failed'),
  );
  lifetime.onStop(() => queues.close());
  await queues.ready().catch(explain('Cannot open the job queues'));
  return queues;
}
