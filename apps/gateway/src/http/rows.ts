import { stringify } from 'csv-stringify/sync';
import type { Download } from './downloads.js';

type Source<Item> = AsyncIterable<Item> | Iterable<Item>;

/**
 * Where a spreadsheet would begin a formula, in its full-width forms too. One that parts cells only at semicolons does so
 * inside a quoted name as well, because that quote is not at the start of its cell.
 */
const FORMULA = /(?<=^|;)(?=[ "]*[=+\-@\t\r＝＋－＠])/g;
/** Without it, Excel does not read the file as UTF-8. */
const BOM = '\uFEFF';

const guarded = (text: string): string => text.replaceAll(FORMULA, "'");

async function* csvChunks(columns: string[], pages: Source<readonly object[]>): AsyncGenerator<string, void> {
  let head = BOM + stringify([columns], { record_delimiter: 'windows' });
  for await (const page of pages) {
    const lines = stringify([...page], {
      columns,
      record_delimiter: 'windows',
      // Some spreadsheets part cells at both commas and semicolons.
      quoted_match: ';',
      // Only text is guarded, so that a negative score stays a number.
      cast: { string: guarded, object: (list) => guarded(JSON.stringify(list)), boolean: String },
    });
    yield head + lines;
    head = '';
  }
  if (head !== '') yield head;
}

export const csvDownload = (name: string, columns: string[], pages: Source<readonly object[]>): Download => ({
  format: 'csv',
  chunks: csvChunks(columns, pages),
  filename: `nertz-${name}.csv`,
});

async function* ndjsonChunks(pages: Source<readonly object[]>): AsyncGenerator<string, void> {
  for await (const page of pages) yield page.map((row) => `${JSON.stringify(row)}\n`).join('');
}

export const ndjsonDownload = (pages: Source<readonly object[]>): Download => ({
  format: 'ndjson',
  chunks: ndjsonChunks(pages),
});
