import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { freshBackend } from './backend.js';
import { runNertz } from './process.js';

// It holds a port and hangs up on everyone: a busy port, and a database or Redis that does not answer.
const squatter = createServer((socket) => socket.destroy());
let port, backend;

beforeAll(async () => {
  await once(squatter.listen(0, '127.0.0.1'), 'listening');
  ({ port } = squatter.address());
  backend = await freshBackend();
});

afterAll(async () => {
  squatter.close();
  await backend.remove();
});

it.each([
  ['a busy port', () => ({ PORT: String(port) }), /^nertz: Port \d+ is already in use/],
  ['a wrong setting', () => ({ PORT: 'eighty' }), /^nertz: PORT must be a whole number/],
  [
    'an unreachable database',
    () => ({ DATABASE_URL: `postgres://ada:hunter2@127.0.0.1:${port}/nertz` }),
    /^nertz: Cannot reach the database at DATABASE_URL: \w/,
  ],
  [
    'an unreachable Redis',
    () => ({ REDIS_URL: `redis://:hunter2@127.0.0.1:${port}` }),
    /^nertz: Cannot reach Redis at REDIS_URL: \w/,
  ],
])('answers %s with one line and a failing exit', async (_cause, settings, line) => {
  const { code, stdout, stderr } = await runNertz(['serve'], { PORT: '0', ...backend.env, ...settings() });
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
  expect(stderr.trimEnd().split('\n')).toEqual([expect.stringMatching(line)]);
  expect(stderr).not.toContain('hunter2');
});

it('does not make an empty database for a command that was run in the wrong folder', async () => {
  const folder = join(tmpdir(), `nertz-${randomUUID()}`);
  const runs = [['token', 'Ada'], ['rebuild']].map((args) => runNertz(args, { NERTZ_DATA_DIR: folder }));
  const refused = { code: 1, stderr: expect.stringContaining(`There is no data folder ${folder}`) };
  expect(await Promise.all(runs)).toMatchObject([refused, refused]);
  expect(existsSync(folder)).toBe(false);
});
