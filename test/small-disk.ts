import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { rm, statfs, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe } from '@jest/globals';
import { emptyFolder } from './embedded/folders.js';

export const MIB = 2 ** 20;
const UNSHARE = ['--map-root-user', '--mount'];
const canMount = spawnSync('unshare', [...UNSHARE, 'mount', '-t', 'tmpfs', 'none', '/tmp']).status === 0;
export const describeWithDisks = canMount ? describe : describe.skip;

/** A real tmpfs in a mount namespace of its own, which lasts until `remove` or the end of this process. */
export async function smallDisk(options: string) {
  const mountPoint = await emptyFolder();
  const script = 'mount -t tmpfs -o "$1" none "$0" && echo && exec cat';
  const holder = spawn('unshare', [...UNSHARE, 'sh', '-c', script, mountPoint, options]);
  await once(holder.stdout, 'data');
  const path = `/proc/${holder.pid}/root${mountPoint}`;
  const filler = join(path, 'filler');
  return {
    /** Where this process finds it. */
    path,
    /** Where a command finds it that is run through `enter`. */
    mountPoint,
    enter: ['nsenter', `--target=${holder.pid}`, '--user', '--mount', '--preserve-credentials'],
    /** Takes up all the room but `bytes`. */
    async leave(bytes: number) {
      const { bavail, bsize } = await statfs(path);
      await writeFile(filler, Buffer.alloc(bavail * bsize - bytes), { flag: 'a' });
    },
    makeRoom: () => rm(filler),
    remove: () => void holder.stdin.end(),
  };
}
