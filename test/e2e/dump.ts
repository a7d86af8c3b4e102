import { gunzipSync } from 'node:zlib';
import type { Backend } from './backend.js';

/** The tables, of every schema, that hold any of these words in any letter case. Gzipped cells are unpacked. */
export async function tablesHolding(backend: Backend, words: string[]): Promise<string[]> {
  const tables = await backend.query(
    "SELECT format('%I.%I', schemaname, tablename) AS name FROM pg_tables WHERE schemaname NOT IN ('pg_catalog', 'information_schema')",
  );
  const rows = await backend.query(
    tables
      .map(({ name }) => String(name))
      .map((name) => `SELECT '${name}' AS name, row_to_json(t)::text AS text FROM ${name} AS t`)
      .join(' UNION ALL '),
  );
  const unpacked = (text: string) =>
    text.replaceAll(/\\x(1f8b08\w{40,})/g, (hex, bytes) =>
      hex.length > 66 ? gunzipSync(Buffer.from(bytes, 'hex')).toString() : hex,
    );
  const pattern = new RegExp(words.join('|'), 'i');
  const found = rows.filter(({ text }) => pattern.test(unpacked(text)));
  return [...new Set(found.map(({ name }) => String(name).replace('public.', '')))].sort((one, other) =>
    one.localeCompare(other),
  );
}
