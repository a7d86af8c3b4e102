import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { codeOf } from '@nertz/store';
import { stringify } from 'csv-stringify/sync';
import type { Response } from 'express';

export const TYPES = { json: 'application/json', csv: 'text/csv', ndjson: 'application/x-ndjson' } as const;
export type Format = keyof typeof TYPES;

type Source<Item> = AsyncIterable<Item> | Iterable<Item>;

/**
 * Where a spreadsheet would begin a formula, in its full-width forms too. One that parts cells only at semicolons does so
 * inside a quoted name as well, because that quote is not at the start of its cell.
 */
const FORMULA = /(?<=^|;)(?=[ "]*[=+\-@\t\r＝＋－＠])/g;
/** Without it, Excel does not read the file as UTF-8. */
const BOM = '\uFEFF';

/** The one of `offered` that the request's `Accept` prefers; the first if it takes none. */
export function formatOf<Offered extends Format>(
  response: Response,
  offered: readonly [Offered, ...Offered[]],
): Offered {
  const preferred = response.vary('Accept').req.accepts(offered.map((format) => TYPES[format]));
  return offered.find((format) => TYPES[format] === preferred) ?? offered[0];
}

/** Sends chunks no faster than the client reads them, and stops asking for more when it hangs up. */
export async function sendStream(
  response: Response,
  format: Format,
  chunks: AsyncGenerator<string | Buffer, void>,
  filename?: string,
): Promise<void> {
  // Until the first chunk is there, a failure can still be answered with problem details.
  const first = await chunks.next();
  const gzip = response.req.acceptsEncodings('gzip') === 'gzip';
  if (filename !== undefined) response.attachment(filename);
  response.vary('Accept-Encoding').type(`${TYPES[format]}; charset=utf-8`);
  if (gzip) response.set('Content-Encoding', 'gzip');
  if (response.req.method === 'HEAD') {
    response.end();
    return;
  }
  const body = Readable.from(chunks, { objectMode: false });
  if (!first.done) body.unshift(first.value);
  try {
    await (gzip ? pipeline(body, createGzip(), response) : pipeline(body, response));
  } catch (error) {
    if (codeOf(error) !== 'ERR_STREAM_PREMATURE_CLOSE') throw error;
  }
}

async function* csvChunks(columns: string[], pages: Source<readonly object[]>): AsyncGenerator<string, void> {
  let head = BOM + stringify([columns], { record_delimiter: 'windows' });
  for await (const page of pages) {
    const lines = stringify([...page], {
      columns,
      record_delimiter: 'windows',
      // Some spreadsheets part cells at both commas and semicolons.
      quoted_match: ';',
      // Only text is guarded, so that a negative score stays a number.
      cast: { string: (text) => text.replaceAll(FORMULA, "'"), boolean: String },
    });
    yield head + lines;
    head = '';
  }
  if (head !== '') yield head;
}

export function sendCsv(
  response: Response,
  name: string,
  columns: string[],
  pages: Source<readonly object[]>,
): Promise<void> {
  return sendStream(response, 'csv', csvChunks(columns, pages), `nertz-${name}.csv`);
}

async function* ndjsonChunks(pages: Source<readonly object[]>): AsyncGenerator<string, void> {
  for await (const page of pages) yield page.map((row) => `${JSON.stringify(row)}\n`).join('');
}

export const sendNdjson = (response: Response, pages: Source<readonly object[]>): Promise<void> =>
  sendStream(response, 'ndjson', ndjsonChunks(pages));
