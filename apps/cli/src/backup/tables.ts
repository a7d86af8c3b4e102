import type { QueryRunner } from 'typeorm';

/** Each database keeps its own list of migrations, and a lease or a seeker means nothing away from its gateway. */
const NOT_COPIED = ['migrations', 'gateways', 'seekers'];

/** Names are quoted for SQL. */
export interface Table {
  readonly name: string;
  readonly columns: { readonly name: string; readonly type: string }[];
  /** The other tables that its foreign keys point to. */
  readonly needs: string[];
}

/** The service's tables, as the catalogue has them, each after those that it refers to. BullMQ's are in another schema. */
export async function tablesOf(runner: QueryRunner): Promise<Table[]> {
  const tables = (await runner.query(
    `SELECT quote_ident(relname) AS name,
      (SELECT json_agg(json_build_object('name', quote_ident(attname), 'type', format_type(atttypid, atttypmod)) ORDER BY attnum)
        FROM pg_attribute WHERE attrelid = t.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = '') AS columns,
      ARRAY(SELECT quote_ident(other.relname) FROM pg_constraint JOIN pg_class other ON other.oid = confrelid
        WHERE conrelid = t.oid AND confrelid <> t.oid) AS needs
    FROM pg_class t
    WHERE relnamespace = current_schema()::regnamespace AND relkind IN ('r', 'p') AND NOT relispartition AND relname <> ALL ($1)
    ORDER BY relname`,
    [NOT_COPIED],
  )) as Table[];
  const ordered = new Map<string, Table>();
  while (ordered.size < tables.length) {
    const next = tables.find(
      ({ name, needs }) => !ordered.has(name) && needs.every((each) => ordered.has(each)),
    );
    if (next === undefined) throw new Error('The foreign keys allow no order in which to copy the tables');
    ordered.set(next.name, next);
  }
  return [...ordered.values()];
}
