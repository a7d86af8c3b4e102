import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';

const HERE = fileURLToPath(new URL('.', import.meta.url));

export const folderOf = (number) => join(HERE, String(number));

function releaseOf(number) {
  const path = (name) => join(folderOf(number), name);
  const bytes = (name) => {
    const stored = readFileSync(path(name));
    return name.endsWith('.gz') ? gunzipSync(stored) : stored;
  };
  const json = (name) => JSON.parse(String(bytes(name)));
  return { number, path, bytes, json, ...json('release.json') };
}

/** Every frozen release, oldest first. Their files never change: a build that fails on them has broken a promise. */
export const RELEASES = readdirSync(HERE)
  .filter((name) => /^\d+$/.test(name))
  .map(Number)
  .sort((one, other) => one - other)
  .map(releaseOf);
