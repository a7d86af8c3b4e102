import { basename, dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Request, RequestHandler } from 'express';
import expressStaticGzip from 'express-static-gzip';

/** Where the build puts the client, seen from this module's own place in dist/. */
const BUILT_CLIENT = fileURLToPath(new URL('../../../web', import.meta.url));
/** Any other path may be a page, and is never looked up on disk. */
const FILE = /^\/(assets\/)?[\w-]+(\.[\w-]+)+$/;
const NOT_PAGES = /^\/(v1|docs|assets|socket\.io|openapi\.json|healthz|readyz|metrics)(\/|$)/i;
/** The first page and shared links answer any caller, such as a chat program that makes a preview. */
const SHARED_PAGES = /^\/([mj]\/[^/]+)?$/;

/** The client routes in the browser, so any address that a browser opens gets the page. */
const wantsPage = ({ path, headers }: Request): boolean =>
  SHARED_PAGES.test(path) || (!NOT_PAGES.test(path) && (headers.accept ?? '').includes('text/html'));

/** Serves the built browser client, from the copies that the build has compressed. */
export function webClient(): RequestHandler {
  const files = expressStaticGzip(BUILT_CLIENT, {
    enableBrotli: true,
    orderPreference: ['br'],
    index: false,
    serveStatic: {
      acceptRanges: false,
      // An asset's name holds a hash of its content.
      setHeaders: (response, path) => {
        // The library has just replaced the header.
        if (basename(path).startsWith('index.html')) response.setHeader('Vary', 'Accept, Accept-Encoding');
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
      request.url = '/index.html';
      files(request, response, next);
    };
    if (request.method !== 'GET' && request.method !== 'HEAD') next();
    else if (FILE.test(request.path)) files(request, response, page);
    else page();
  };
}
