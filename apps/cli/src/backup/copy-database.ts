import type { DataSource, EntityManager, QueryRunner } from 'typeorm';
import { UserError } from '../user-error.js';
import { type Table, tablesOf } from './tables.js';

const BATCH_CHARACTERS = 2_000_000;
const FEWEST_ROWS = 16;
const MOST_ROWS = 5000;

type Row = { cells: (string | null)[] };

/** Values travel in Postgres's own text form, which every type has and which loses nothing. */
async function copyRows(from: QueryRunner, to: QueryRunner, { name, columns }: Table): Promise<number> {
  const names = columns.map((column) => column.name);
  const insert = `INSERT INTO ${name} (${names.join()}) OVERRIDING SYSTEM VALUE
    SELECT ${columns.map((column) => `${column.name}::${column.type}`).join()}
    FROM unnest(${names.map((_name, index) => `$${index + 1}::text[]`).join()}) AS batch (${names.join()})`;
  await from.query(
    `DECLARE copied NO SCROLL CURSOR FOR SELECT json_build_array(VARIADIC ARRAY[${names.map((each) => `${each}::text`).join()}]) AS cells FROM ${name}`,
  );
  let count = 0;
  for (let size = FEWEST_ROWS; ;) {
    const rows = (await from.query(`FETCH ${size} FROM copied`)) as Row[];
    if (rows.length === 0) break;
    const values = names.map((_name, index) => rows.map(({ cells }) => cells[index] ?? null));
    await to.query(insert, values);
    count += rows.length;
    // An event takes a few hundred bytes, and a replay a thousand times that.
    const characters = values.flat().reduce((sum, text) => sum + (text?.length ?? 1), 0);
    const fitting = Math.floor((rows.length * BATCH_CHARACTERS) / characters);
    size = Math.max(FEWEST_ROWS, Math.min(MOST_ROWS, fitting));
  }
  await from.query('CLOSE copied');
  return count;
}

async function copySequences(from: QueryRunner, to: QueryRunner): Promise<void> {
  const sequences = (await from.query(
    `SELECT quote_ident(sequencename) AS name, last_value FROM pg_sequences
    WHERE schemaname = current_schema() AND last_value IS NOT NULL AND sequencename <> 'migrations_id_seq'`,
  )) as { name: string; last_value: string }[];
  for (const { name, last_value } of sequences) await to.query('SELECT setval($1, $2)', [name, last_value]);
}

async function requireSameTables(tables: Table[], to: QueryRunner): Promise<void> {
  const shapes = new Map((await tablesOf(to)).map(({ name, columns }) => [name, JSON.stringify(columns)]));
  const odd = tables.find(({ name, columns }) => shapes.get(name) !== JSON.stringify(columns));
  if (odd === undefined) return;
  throw new UserError(
    `The table ${odd.name} is not as this release makes it. Copy with the release that last migrated the database.`,
  );
}

export async function requireUnused(target: EntityManager): Promise<void> {
  // Everything else that the service keeps begins with a player.
  if ((await target.query<unknown[]>('SELECT FROM players LIMIT 1')).length === 0) return;
  throw new UserError('The target already holds players. Copy into an empty database or a new folder.');
}

/** Each table's rows. */
export async function countRows(database: DataSource): Promise<Map<string, number>> {
  const runner = database.createQueryRunner();
  const tables = await tablesOf(runner).finally(() => runner.release());
  const counts = new Map<string, number>();
  for (const { name } of tables) {
    const [{ count }] = await database.query<[{ count: string }]>(`SELECT count(*) FROM ${name}`);
    counts.set(name, Number(count));
  }
  return counts;
}

/** Copies one snapshot of `source` into a migrated, unused `target`, all or nothing. Returns each table's rows. */
export async function copyDatabase(source: DataSource, target: DataSource): Promise<Map<string, number>> {
  const [from, to] = [source.createQueryRunner(), target.createQueryRunner()];
  try {
    await from.query('BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY');
    await to.query('BEGIN');
    for (const runner of [from, to])
      await runner.query("SET LOCAL DateStyle = 'ISO, YMD'; SET LOCAL extra_float_digits = 3");
    await requireUnused(to.manager);
    const tables = await tablesOf(from);
    await requireSameTables(tables, to);
    // A migration may have put first rows in.
    for (const { name } of tables.toReversed()) await to.query(`DELETE FROM ${name}`);
    const counts = new Map<string, number>();
    for (const table of tables) {
      counts.set(table.name, await copyRows(from, to, table));
      await to.query(`ANALYZE ${table.name}`);
    }
    await copySequences(from, to);
    await to.query('COMMIT');
    return counts;
  } finally {
    for (const runner of [from, to]) {
      // A connection that is too broken for this has rolled back already.
      await runner.query('ROLLBACK').catch(() => {});
      await runner.release();
    }
  }
}
