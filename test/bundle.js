import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'rolldown';
import { BUNDLED_BIN, NERTZ_BIN } from './nertz-bin.js';

const DIST = fileURLToPath(new URL('../dist', import.meta.url));
/** These read files that lie beside their code. */
const LEFT_OUT = [/^@electric-sql\//, /^swagger-ui-dist/];

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** Each module goes on finding its files in dist/, but for the worker's thread, which is bundled too. */
const ownPlaces = {
  name: 'own-places',
  transform: (code, path) =>
    path.endsWith('worker-thread.js') || !/import\.meta\.url|__dirname/.test(code)
      ? null
      : code
          .replaceAll('import.meta.url', JSON.stringify(pathToFileURL(path).href))
          .replaceAll(/\b__dirname\b/g, JSON.stringify(join(path, '..'))),
};

/** Joins the built command and its packages into a few files. Loading thousands is half of the cost of a start. */
export async function bundle() {
  if (changedAt(NERTZ_BIN) === 0) return;
  const built = readdirSync(DIST, { recursive: true, encoding: 'utf8' }).map((path) => join(DIST, path));
  if (built.every((path) => changedAt(path) < changedAt(BUNDLED_BIN))) return;
  await build({
    input: [NERTZ_BIN, join(NERTZ_BIN, '../service/worker-thread-main.js')],
    platform: 'node',
    external: LEFT_OUT,
    treeshake: false,
    logLevel: 'silent',
    plugins: [ownPlaces],
    output: { dir: join(BUNDLED_BIN, '..'), keepNames: true, cleanDir: true },
  });
}
