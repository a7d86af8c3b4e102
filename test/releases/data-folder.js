import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';

/** Every file of a folder as one buffer. A cluster is mostly three copies of one catalogue, hence the long window. */
export function packFolder(folder) {
  const entries = readdirSync(folder, { recursive: true }).map((name) => [
    name,
    statSync(join(folder, name)).isFile() ? readFileSync(join(folder, name)) : null,
  ]);
  return brotliCompressSync(serialize(entries), { params: { [constants.BROTLI_PARAM_LGWIN]: 24 } });
}

export function unpackFolder(packed, folder) {
  for (const [name, content] of deserialize(brotliDecompressSync(packed))) {
    if (content === null) mkdirSync(join(folder, name), { mode: 0o700 });
    else writeFileSync(join(folder, name), content);
  }
}
