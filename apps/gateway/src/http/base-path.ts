import type { IncomingMessage, Server } from 'node:http';

/** Taking off a base path such as these would break the routes of the same name at the root. */
const OWN_ROUTES = /^\/((v1|peer)(\/.*)?|docs|assets|socket\.io|healthz|readyz|metrics)$/;
/** Proxies hide metrics by their path at the root, so they must have no second one. */
const METRICS = /^\/metrics/i;

/** The path that players find the service under, such as `/nertz`; empty at the root. */
export const basePathOf = (publicUrl: string | null): string =>
  publicUrl === null ? '' : new URL(publicUrl).pathname.replace(/\/+$/, '');

/** A request's URL as the routes know it, whether or not a proxy has taken the base path off. */
export function withoutBasePath(url: string, basePath: string): string {
  const rest = url.slice(basePath.length);
  if (!url.startsWith(basePath) || OWN_ROUTES.test(basePath) || METRICS.test(rest)) return url;
  if (rest.startsWith('/')) return rest;
  return rest === '' || rest.startsWith('?') ? `/${rest}` : url;
}

/** Call it once socket.io is attached, since that puts its own listeners before all others. */
export function acceptBasePath(server: Server, basePath: string): void {
  const strip = (request: IncomingMessage): void => {
    request.url = withoutBasePath(request.url ?? '/', basePath);
  };
  server.prependListener('request', strip).prependListener('upgrade', strip);
}
