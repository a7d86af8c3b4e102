import type { IncomingHttpHeaders } from 'node:http';
import cors from 'cors';
import type { RequestHandler } from 'express';

/** The other sites whose pages may use the API. Tokens are never sent by a browser itself, so `*` gives none away. */
export type CorsOrigins = '*' | string[];

export const crossOrigin = (origins: CorsOrigins): RequestHandler =>
  cors({
    origin: origins,
    exposedHeaders: ['Retry-After', 'ETag', 'Content-Disposition', 'Warning'],
    maxAge: 7200,
  });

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
