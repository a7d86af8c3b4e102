import { hash, randomBytes } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { Redis } from 'ioredis';
import pg from 'pg';
import { findEmbedded } from '#nertz/embedded';
import { MIGRATIONS } from '../../migrations/index.js';
import { folderFrom, initialisedFolder } from '../embedded/folders.js';
import { runNertz } from './process.js';

/** Throwaway servers. Without them, tests use the embedded database and its queues. */
export const { TEST_DATABASE_URL, TEST_REDIS_URL } = process.env;

export interface Backend {
  /** The settings that point `nertz` at it. */
  readonly env: Record<string, string>;
  /** For the embedded database, this needs a running server. */
  query(text: string, values?: unknown[]): Promise<Record<string, unknown>[]>;
  remove(): Promise<void>;
}

export async function queryAt(connectionString: string, text: string, values?: unknown[]) {
  const client = new pg.Client({ connectionString });
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

/** Takes one of Redis's numbered databases that no other test is using. */
async function freshRedis(url: string) {
  const redis = new Redis(url);
  for (let index = 1; index < 16; index++) {
    if ((await redis.set(`test-${index}`, 'taken', 'EX', 900, 'NX')) === null) continue;
    await redis.multi().select(index).flushdb().select(0).exec();
    const release = async () => {
      await redis.del(`test-${index}`);
      redis.disconnect();
    };
    return { url: new URL(`/${index}`, url).href, release };
  }
  throw new Error('Every Redis database is taken');
}

async function freshPostgres(serverUrl: string): Promise<Backend> {
  const name = `nertz_${randomBytes(6).toString('hex')}`;
  await queryAt(serverUrl, `CREATE DATABASE ${name}`);
  const url = new URL(`/${name}`, serverUrl).href;
  const redis = TEST_REDIS_URL ? await freshRedis(TEST_REDIS_URL) : null;
  return {
    env: { DATABASE_URL: url, ...(redis && { REDIS_URL: redis.url }) },
    query: (text, values) => queryAt(url, text, values),
    async remove() {
      await redis?.release();
      await queryAt(serverUrl, `DROP DATABASE ${name} WITH (FORCE)`);
    },
  };
}

const migratedFolder = () =>
  folderFrom(hash('md5', MIGRATIONS.join()), async (folder) => {
    const { code, stderr } = await runNertz(['migrate'], { NERTZ_DATA_DIR: folder });
    if (code !== 0) throw new Error(stderr);
  });

export async function freshEmbedded({ migrated = false } = {}): Promise<Backend> {
  const folder = await (migrated ? migratedFolder() : initialisedFolder());
  return {
    env: { NERTZ_DATA_DIR: folder },
    query: async (text, values) => queryAt(String(await findEmbedded(folder)), text, values),
    remove: () => rm(folder, { recursive: true, force: true }),
  };
}

/** An empty database and empty queues. With `migrated`, it may have its tables already, which saves a server's time. */
export const freshBackend = (options?: { migrated: boolean }): Promise<Backend> =>
  TEST_DATABASE_URL ? freshPostgres(TEST_DATABASE_URL) : freshEmbedded(options);
