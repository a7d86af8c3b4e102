import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { promisify } from 'node:util';

/** A built copy of the repository, used only through what its package.json publishes. */
export class Checkout {
  constructor(folder) {
    this.root = resolve(folder);
    const manifest = resolve(folder, 'package.json');
    if (!existsSync(manifest)) throw new Error(`${this.root} is no checkout: it has no package.json`);
    const { version, bin, exports, dependencies } = JSON.parse(readFileSync(manifest, 'utf8'));
    this.version = version;
    this.pglite = dependencies['@electric-sql/pglite'];
    this.main = resolve(folder, bin.nertz);
    if (!existsSync(this.main)) throw new Error(`${this.root} is not built: run "npm install" there`);
    /** The file behind each name that a program can import, such as `nertz/client`. */
    this.modules = Object.fromEntries(
      Object.entries(exports)
        .filter(([, file]) => file.endsWith('.js'))
        .map(([name, file]) => [name.replace('.', 'nertz'), resolve(folder, file)]),
    );
  }

  /** Runs its `nertz` with only the given settings. It rejects if that fails; `child` is the process. */
  run(args, env = {}) {
    return promisify(execFile)(process.execPath, [this.main, ...args], { env });
  }
}
