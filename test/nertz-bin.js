import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

const { bin } = createRequire(import.meta.url)('../package.json');

/** The path of the built `nertz` command. */
export const NERTZ_BIN = fileURLToPath(new URL(`../${bin.nertz}`, import.meta.url));

/** The same, as `bundle.js` has joined it for tests. */
export const BUNDLED_BIN = fileURLToPath(
  new URL('../node_modules/.cache/nertz/bundle/main.js', import.meta.url),
);
