import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { codeOf } from '@nertz/store';
import type { Request, Response } from 'express';
import { type Chunks, gunzipped, gzipped } from './gzip-chunks.js';

export const TYPES = { json: 'application/json', csv: 'text/csv', ndjson: 'application/x-ndjson' } as const;
export type Format = keyof typeof TYPES;

const HUNG_UP = new Set(['ERR_STREAM_PREMATURE_CLOSE', 'ERR_STREAM_UNABLE_TO_PIPE']);

export interface Download {
  readonly format: Format;
  readonly chunks: Chunks;
  readonly isGzipped?: boolean;
  readonly filename?: string;
}

/** The one of `offered` that the request's `Accept` prefers; the first if it takes none. */
export function formatOf<Offered extends Format>(
  response: Response,
  offered: readonly [Offered, ...Offered[]],
): Offered {
  const preferred = response.vary('Accept').req.accepts(offered.map((format) => TYPES[format]));
  return offered.find((format) => TYPES[format] === preferred) ?? offered[0];
}

/** The download, gzipped if and only if the request accepts that. */
export function encodedFor(request: Request, download: Download): Download {
  const isGzipped = request.acceptsEncodings('gzip') === 'gzip';
  if (isGzipped === (download.isGzipped ?? false)) return download;
  return { ...download, isGzipped, chunks: (isGzipped ? gzipped : gunzipped)(download.chunks) };
}

/** Sends chunks no faster than the client reads them, and stops asking for more when it hangs up. */
export async function sendDownload(
  response: Response,
  { format, chunks, isGzipped, filename }: Download,
): Promise<void> {
  try {
    // Until the first chunk is there, a failure can still be answered with problem details.
    const first = await chunks.next();
    if (filename !== undefined) response.attachment(filename);
    response.vary('Accept-Encoding').type(`${TYPES[format]}; charset=utf-8`);
    if (isGzipped === true) response.set('Content-Encoding', 'gzip');
    if (response.req.method === 'HEAD') return void response.end();
    const body = Readable.from(chunks, { objectMode: false });
    if (!first.done) body.unshift(first.value);
    await pipeline(body, response);
  } catch (error) {
    if (!HUNG_UP.has(codeOf(error))) throw error;
  } finally {
    await chunks.return();
  }
}
