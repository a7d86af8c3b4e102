import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { NERTZ_BIN } from '../nertz-bin.js';

/** `nertz serve` on loopback, with a throwaway embedded database. */
export async function startServer() {
  const folder = await mkdtemp(join(tmpdir(), 'nertz-races-'));
  const child = spawn(process.execPath, [NERTZ_BIN, 'serve'], {
    env: {
      PORT: '0',
      NERTZ_DATA_DIR: folder,
      NERTZ_RATE_LIMITS: 'off',
      NERTZ_SHEDDING: 'off',
      LOG_LEVEL: 'warn',
    },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const stop = async () => {
    child.kill();
    await exited;
    await rm(folder, { recursive: true, force: true });
  };
  for await (const line of createInterface(child.stdout)) {
    const url = /running at (\S+)/.exec(line)?.[1];
    if (url !== undefined) return { url, stop };
  }
  await stop();
  throw new Error('The server did not start.');
}
