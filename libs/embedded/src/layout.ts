import { existsSync } from 'node:fs';
import { join } from 'node:path';

/** Postgres's own files, in a data folder. */
export const CLUSTER = 'postgres';
/** The same until they are whole and on disk, so that a kill leaves nothing half made. */
export const DRAFT = 'postgres.new';

export const hasDatabase = (dataDir: string): boolean => existsSync(join(dataDir, CLUSTER));
