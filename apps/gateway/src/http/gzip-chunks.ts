import type { Transform } from 'node:stream';
import { finished } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';

export type Chunks = AsyncGenerator<string | Buffer, void>;

/** Unlike a pipe it never reads ahead: asking for one chunk does one chunk's work, and then nothing runs. */
async function* through(create: () => Transform, chunks: Chunks): Chunks {
  const zlib = create();
  const made: Buffer[] = [];
  const ended = finished(zlib.on('data', (bytes: Buffer) => made.push(bytes)));
  ended.catch(() => {});
  try {
    for await (const chunk of chunks) {
      await Promise.race([new Promise((resolve) => zlib.write(chunk, resolve)), ended]);
      yield Buffer.concat(made.splice(0));
    }
    zlib.end();
    await ended;
    yield Buffer.concat(made);
  } finally {
    zlib.destroy();
  }
}

export const gzipped = (chunks: Chunks): Chunks => through(createGzip, chunks);
export const gunzipped = (chunks: Chunks): Chunks => through(createGunzip, chunks);
