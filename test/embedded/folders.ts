import { cpSync, existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { startEmbedded } from '#nertz/embedded';

const { dependencies } = createRequire(import.meta.url)('../../package.json');
const CACHE = fileURLToPath(new URL('../../node_modules/.cache/nertz', import.meta.url));
const made: string[] = [];

export async function emptyFolder(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'nertz-'));
  made.push(folder);
  return folder;
}

/** A new data folder as `prepare` leaves one. That takes seconds, so it is done once for each `name`, and copied. */
export async function folderFrom(
  name: string,
  prepare: (folder: string) => Promise<unknown>,
): Promise<string> {
  const template = join(CACHE, `pglite-${dependencies['@electric-sql/pglite']}-${name}`);
  if (!existsSync(template)) await makeTemplate(template, prepare);
  const folder = await emptyFolder();
  cpSync(template, folder, { recursive: true });
  return folder;
}

/** A data folder with an empty database. */
export const initialisedFolder = (): Promise<string> =>
  folderFrom('empty', async (folder) => (await startEmbedded(folder)).stop());

export async function removeFolders(): Promise<void> {
  for (const folder of made.splice(0)) await rm(folder, { recursive: true, force: true });
}

async function makeTemplate(template: string, prepare: (folder: string) => Promise<unknown>): Promise<void> {
  await mkdir(CACHE, { recursive: true });
  const draft = await mkdtemp(join(CACHE, 'draft-'));
  try {
    await prepare(draft);
    await rename(draft, template);
  } catch (error) {
    await rm(draft, { recursive: true, force: true });
    // Another test process may have finished first.
    if (!existsSync(template)) throw error;
  }
}
