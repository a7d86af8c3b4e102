import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

const { bin } = createRequire(import.meta.url)('../package.json');

/** The path of the built `nertz` command. */
export const NERTZ_BIN = fileURLToPath(new URL(`../${bin.nertz}`, import.meta.url));
