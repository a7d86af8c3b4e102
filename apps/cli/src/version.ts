import { createRequire } from 'node:module';

export const { version: VERSION } = createRequire(import.meta.url)('nertz/package.json') as {
  version: string;
};
