import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const PACKAGES = {
  boardgame: { 'boardgame.io': '0.50.2', 'bgio-postgres': '1.0.16' },
  colyseus: {
    '@colyseus/core': '0.18.17',
    '@colyseus/schema': '5.0.34',
    '@colyseus/sdk': '0.18.4',
    '@colyseus/ws-transport': '0.18.4',
    express: '5',
  },
};

/** Gives a `require` for another server's packages, which it installs apart from the project's on first use. */
export function requireFrom(peer) {
  const folder = fileURLToPath(new URL(`../../../node_modules/.cache/nertz-peers/${peer}`, import.meta.url));
  const manifest = join(folder, 'package.json');
  if (!existsSync(join(folder, 'package-lock.json'))) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(manifest, JSON.stringify({ dependencies: PACKAGES[peer] }));
    execSync('npm install --ignore-scripts --legacy-peer-deps --loglevel error', {
      cwd: folder,
      stdio: ['ignore', 'ignore', 'inherit'],
    });
  }
  return createRequire(manifest);
}
