import { appendFile, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { defineConfig, type Plugin } from 'vite';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const outDir = here('../../dist/apps/web');
/** Where `npm run dev:web` finds a running `nertz serve`. */
const gateway = `http://127.0.0.1:${process.env['PORT'] ?? 3000}`;

/** The gateway sends these copies as they are, and so spends no time on compression. */
const precompress: Plugin = {
  name: 'precompress',
  async writeBundle(_options, bundle) {
    for (const name of Object.keys(bundle).filter((file) => /\.(js|css|svg)$/.test(file))) {
      const path = join(outDir, name);
      const content = await readFile(path);
      await writeFile(`${path}.gz`, gzipSync(content, { level: 9 }));
      await writeFile(`${path}.br`, brotliCompressSync(content));
    }
  },
};

/** Vite lists the licences of bundled scripts, but not that of the typeface. */
const typefaceLicence: Plugin = {
  name: 'typeface-licence',
  async writeBundle() {
    const licence = await readFile(
      new URL(import.meta.resolve('@fontsource-variable/outfit/LICENSE')),
      'utf8',
    );
    await appendFile(join(outDir, 'licenses.txt'), `\n## Outfit (OFL-1.1)\n\n${licence}`);
  },
};

export default defineConfig({
  root: here('.'),
  // Files find each other under any path.
  base: './',
  plugins: [precompress, typefaceLicence],
  resolve: {
    alias: [
      { find: /^zod$/, replacement: here('src/zod-without-eval.ts') },
      { find: '@nertz/analysis/verify', replacement: here('../../libs/analysis/src/verify/index.ts') },
      { find: /^@nertz\/(\w+)$/, replacement: here('../../libs/$1/src/index.ts') },
    ],
  },
  build: {
    outDir,
    emptyOutDir: true,
    assetsInlineLimit: 0,
    // A browser that ignores the hint still fetches each module when it is imported.
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    // The encoding detector is this large, and is fetched only to open a saved replay.
    chunkSizeWarningLimit: 1300,
    license: { fileName: 'licenses.txt' },
    // The libraries' modules only define things, so those that the client never calls can be left out.
    rolldownOptions: {
      // React Query's "use client" directives mean nothing without server rendering.
      checks: { bundlerTimings: false, moduleLevelDirective: false },
      treeshake: { moduleSideEffects: (id) => !/\/libs\/\w+\/src\//.test(id) },
    },
  },
  server: { proxy: { '/v1': { target: gateway }, '/socket.io': { target: gateway, ws: true } } },
});
