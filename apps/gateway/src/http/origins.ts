import type { IncomingHttpHeaders } from 'node:http';
import cors from 'cors';
import type { RequestHandler } from 'express';

/** The other sites whose pages may use the API. Tokens are never sent by a browser itself, so `*` gives none away. */
export type Origins = '*' | string[];

export const crossOrigin = (origins: Origins): RequestHandler =>
  cors({
    origin: origins,
    exposedHeaders: ['Retry-After', 'ETag', 'Content-Disposition'],
    maxAge: 7200,
  });

/** Browsers apply no CORS to WebSockets, so the server has to. Other programs send no `Origin`, or the server's own. */
export function mayConnect(
  { origin, host }: IncomingHttpHeaders,
  origins: Origins,
  publicUrl: string | null,
): boolean {
  if (origins === '*' || origin === undefined || origins.includes(origin)) return true;
  if (publicUrl !== null && origin === new URL(publicUrl).origin) return true;
  return origin === `http://${host}` || origin === `https://${host}`;
}
