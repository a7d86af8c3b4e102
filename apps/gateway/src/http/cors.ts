import type { IncomingHttpHeaders } from 'node:http';
import cors from 'cors';
import type { Request, RequestHandler } from 'express';

/** The other sites whose pages may use the API. A browser sends them no token by itself, so `*` gives none away. */
export type CorsOrigins = '*' | string[];

/** The one route that takes a cookie. No setting opens it to other sites. */
const SESSION = /^\/v1\/session\/?$/i;

export const crossOrigin = (origins: CorsOrigins): RequestHandler =>
  cors<Request>(({ path }, answer) =>
    answer(null, {
      origin: !SESSION.test(path) && origins,
      exposedHeaders: ['Retry-After', 'ETag', 'Content-Disposition', 'Warning'],
      maxAge: 7200,
    }),
  );

/** Whether a request is from one of the server's own pages, or from a program that is no browser. */
export function isFromOwnPage(headers: IncomingHttpHeaders, publicUrl: string | null): boolean {
  const site = headers['sec-fetch-site'];
  // Browsers send that header only over HTTPS and to loopback. Elsewhere `Origin` has to do.
  return site === undefined ? mayConnect(headers, [], publicUrl) : site === 'same-origin';
}

/** Browsers apply no CORS to WebSockets, so the server has to. Other programs send no `Origin`, or the server's own. */
export function mayConnect(
  { origin, host }: IncomingHttpHeaders,
  origins: CorsOrigins,
  publicUrl: string | null,
): boolean {
  if (origins === '*' || origin === undefined || origins.includes(origin)) return true;
  if (publicUrl !== null && origin === new URL(publicUrl).origin) return true;
  return origin === `http://${host}` || origin === `https://${host}`;
}
