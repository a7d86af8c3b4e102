import { rmSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Lifetime } from '../service/lifetime.js';

const REMOVED_WITHIN_MS = 60_000;
const WHOLE = { recursive: true, force: true, maxRetries: 3 };

/** A private, temporary folder that goes when the command ends, even by Ctrl-C. */
export async function scratchFolder(lifetime: Lifetime): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'nertz-copy-'));
  lifetime.onStop(() => rm(folder, WHOLE), REMOVED_WITHIN_MS);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.once(signal, () => {
      rmSync(folder, WHOLE);
      process.kill(process.pid, signal);
    });
  }
  return folder;
}
