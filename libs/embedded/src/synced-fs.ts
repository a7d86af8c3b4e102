import fs from 'node:fs';
import { join } from 'node:path';
import { NodeFS } from '@electric-sql/pglite/nodefs';

/** The parts of Emscripten's NODEFS that its published types leave out. */
interface HostFiles {
  stream_ops: { fsync?: (stream: { nfd: number }) => number };
  tryFSOperation(operation: () => void): void;
}

/** PGlite's file system with a real fsync: the stock one reports success and does nothing. */
export class SyncedFS extends NodeFS {
  override async init(...args: Parameters<NodeFS['init']>): ReturnType<NodeFS['init']> {
    const result = await super.init(...args);
    result.emscriptenOpts.preRun?.push((module) => {
      const files = module.NODEFS as unknown as HostFiles;
      files.stream_ops.fsync = ({ nfd }) => {
        files.tryFSOperation(() => syncDescriptor(nfd));
        return 0;
      };
    });
    return result;
  }
}

function syncDescriptor(descriptor: number): void {
  // Windows cannot sync a folder, and journals its entries anyway.
  if (process.platform === 'win32' && fs.fstatSync(descriptor).isDirectory()) return;
  fs.fsyncSync(descriptor);
}

export function syncPath(path: string): void {
  const descriptor = fs.openSync(path, fs.statSync(path).isDirectory() ? 'r' : 'r+');
  try {
    syncDescriptor(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

export function syncTree(root: string): void {
  for (const entry of fs.readdirSync(root, { recursive: true, encoding: 'utf8' }))
    syncPath(join(root, entry));
  syncPath(root);
}
