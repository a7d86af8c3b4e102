import { existsSync } from 'node:fs';
import { cp, mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { startEmbedded } from '#nertz/embedded';

const { dependencies } = createRequire(import.meta.url)('../../package.json');
const CACHE = fileURLToPath(new URL('../../node_modules/.cache/nertz', import.meta.url));
const TEMPLATE = join(CACHE, `pglite-${dependencies['@electric-sql/pglite']}`);
const made: string[] = [];

export async function emptyFolder(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'nertz-'));
  made.push(folder);
  return folder;
}

/** A data folder with an empty database, copied from a template because a first start takes seconds. */
export async function initialisedFolder(): Promise<string> {
  if (!existsSync(TEMPLATE)) await makeTemplate();
  const folder = await emptyFolder();
  await cp(TEMPLATE, folder, { recursive: true });
  return folder;
}

export async function removeFolders(): Promise<void> {
  for (const folder of made.splice(0)) await rm(folder, { recursive: true, force: true });
}

async function makeTemplate(): Promise<void> {
  await mkdir(CACHE, { recursive: true });
  const draft = await mkdtemp(join(CACHE, 'draft-'));
  try {
    await (await startEmbedded(draft)).stop();
    await rename(draft, TEMPLATE);
  } catch (error) {
    await rm(draft, { recursive: true, force: true });
    // Another test process may have finished first.
    if (!existsSync(TEMPLATE)) throw error;
  }
}
