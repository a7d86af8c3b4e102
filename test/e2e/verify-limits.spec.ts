import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { afterAll, expect, it } from '@jest/globals';
import { emptyFolder, removeFolders } from '../embedded/folders.js';
import { replayV1 } from '../formats/v1.js';
import { Nertz } from './process.js';

const { events, ...head } = replayV1();

function* endless(start: string, repeated: string) {
  const block = Buffer.from(repeated.repeat(100_000 / repeated.length));
  yield start;
  for (;;) yield block;
}

afterAll(removeFolders);

it('refuses oversized files, URLs and standard input, goes on to the next source, and ends', async () => {
  const [gzip, sound] = [join(await emptyFolder(), '4GB.gz'), join(await emptyFolder(), 'sound.json')];
  await writeFile(gzip, Buffer.concat(Array(4000).fill(gzipSync(' '.repeat(1e6)))));
  await writeFile(sound, JSON.stringify(replayV1()));
  const server = createServer(({ url }, response) => {
    response.statusCode = url === '/error' ? 500 : 200;
    Readable.from(endless(`${JSON.stringify(head)}\n`, `${JSON.stringify(events[20])}\n`)).pipe(response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  const nertz = new Nertz(['verify', gzip, `${url}/replay`, `${url}/error`, '-', sound]);
  // The pipe breaks when the command stops reading.
  Readable.from(endless('{"a":"', 'a')).pipe(nertz.child.stdin.on('error', () => {}));
  const code = await nertz.exited;
  server.close().closeAllConnections();
  expect(nertz.stderr.trim().split('\n')).toEqual([
    expect.stringMatching(/4GB\.gz: .*blanks, is over 1 MB/),
    expect.stringContaining('/replay: The replay is over the limit of 200 MB.'),
    expect.stringContaining('/error: The server answered 500.'),
    expect.stringMatching(/standard input: One value.* over 1 MB/),
  ]);
  expect([code, nertz.stdout]).toEqual([1, expect.stringContaining('1 sound, 4 failed')]);
});
