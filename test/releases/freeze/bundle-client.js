import { build } from 'vite';

/** Writes `client/index.js`: a release's `nertz/client` with the dependencies of its day, and their licences. */
export async function bundleClient(checkout, outDir) {
  await build({
    configFile: false,
    root: checkout.root,
    logLevel: 'warn',
    ssr: { noExternal: true },
    build: {
      ssr: checkout.modules['nertz/client'],
      outDir,
      emptyOutDir: false,
      minify: true,
      license: { fileName: 'licenses.md' },
      // Optional addons of ws, which does without them.
      rolldownOptions: { external: ['bufferutil', 'utf-8-validate'] },
    },
  });
}
