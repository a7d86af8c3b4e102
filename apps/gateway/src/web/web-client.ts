import { readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Request, RequestHandler } from 'express';
import expressStaticGzip from 'express-static-gzip';

/** Where the build puts the client, seen from this module's own place in dist/. */
const BUILT_CLIENT = fileURLToPath(new URL('../../../web', import.meta.url));
/** Any other path may be a page, and is never looked up on disk. */
const FILE = /^\/(?!index\.html)(assets\/)?[\w-]+(\.[\w-]+)+$/;
const NOT_PAGES = /^\/(v1|docs|assets|socket\.io|openapi\.json|healthz|readyz|metrics)(\/|$)/i;
/** The first page and shared links answer any caller, such as a chat program that makes a preview. */
const SHARED_PAGES = /^\/((?:[mjt]|leagues)\/[^/]+|daily|index\.html)?$/;

/** The client routes in the browser, so any address that a browser opens gets the page. */
const wantsPage = ({ path, headers }: Request): boolean =>
  SHARED_PAGES.test(path) || (!NOT_PAGES.test(path) && (headers.accept ?? '').includes('text/html'));

/** The build names files relative to the page, which is served at any depth. */
async function pageUnder(basePath: string): Promise<string> {
  const built = await readFile(join(BUILT_CLIENT, 'index.html'), 'utf8');
  return built
    .replace('data-base-path=""', () => `data-base-path="${basePath}"`)
    .replaceAll('="./', () => `="${basePath}/`);
}

/** Serves the built browser client, from the copies that the build has compressed. */
export function webClient(basePath: string): RequestHandler {
  const files = expressStaticGzip(BUILT_CLIENT, {
    enableBrotli: true,
    orderPreference: ['br'],
    index: false,
    serveStatic: {
      acceptRanges: false,
      // An asset's name holds a hash of its content.
      setHeaders: (response, path) => {
        response.setHeader(
          'Cache-Control',
          basename(dirname(path)) === 'assets' ? 'public, max-age=31536000, immutable' : 'no-cache',
        );
      },
    },
  });
  return (request, response, next) => {
    const page = (error?: unknown): void => {
      if (!NOT_PAGES.test(request.path)) response.vary('Accept');
      if (error !== undefined || !wantsPage(request)) return next(error);
      pageUnder(basePath).then((html) => response.set('Cache-Control', 'no-cache').send(html), next);
    };
    if (request.method !== 'GET' && request.method !== 'HEAD') next();
    else if (FILE.test(request.path)) files(request, response, page);
    else page();
  };
}
