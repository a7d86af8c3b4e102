import { existsSync, readdirSync } from 'node:fs';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Request, RequestHandler } from 'express';

/** Where the build puts the client, seen from this module's own place in dist/. */
const BUILT_CLIENT = fileURLToPath(new URL('../../../web', import.meta.url));
const PAGE = '/index.html';
const NOT_PAGES = /^\/(v1|docs|assets|socket\.io|openapi\.json|healthz|readyz|metrics)(\/|$)/i;
/** The first page and shared links answer any caller, such as a chat program that makes a preview. */
const SHARED_PAGES = /^\/([mj]\/[^/]+)?$/;
const ENCODINGS = [
  ['br', '.br'],
  ['gzip', '.gz'],
] as const;

function filesIn(root: string, folder = ''): string[] {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    return entry.isDirectory() ? filesIn(root, path) : [path];
  });
}

/** The client routes in the browser, so any address that a browser opens gets the page. */
const wantsPage = ({ path, headers }: Request): boolean =>
  SHARED_PAGES.test(path) || (!NOT_PAGES.test(path) && (headers.accept ?? '').includes('text/html'));

/** Serves the built browser client. Only files that were there at the start can be asked for. */
export function webClient(root = BUILT_CLIENT): RequestHandler {
  const files = new Set(existsSync(join(root, 'assets')) ? filesIn(root) : []);
  return (request, response, next) => {
    const file = files.has(request.path) ? request.path : wantsPage(request) ? PAGE : '';
    if (!files.has(file) || (request.method !== 'GET' && request.method !== 'HEAD')) return next();
    const [encoding, suffix = ''] =
      ENCODINGS.find(([name, ending]) => files.has(file + ending) && request.acceptsEncodings(name)) ?? [];
    const headers = {
      // An asset's name holds a hash of its content.
      'Cache-Control': file.startsWith('/assets/') ? 'public, max-age=31536000, immutable' : 'no-cache',
      Vary: 'Accept-Encoding',
      ...(encoding !== undefined && { 'Content-Encoding': encoding }),
    };
    response.type(extname(file)).sendFile(file + suffix, { root, headers, acceptRanges: false });
  };
}
