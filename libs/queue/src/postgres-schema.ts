import {
  assertSchemaCompatibility,
  DEFAULT_SCHEMA,
  LATEST_SCHEMA_VERSION,
  quoteSchemaName,
  runMigrations,
  SchemaMigrationRequiredError,
} from 'bullmq';
import type pg from 'pg';

const LONGEST_NAME = 63;

/** Servers that share a database, each in the schema that its URL names, must not take each other's jobs. */
export async function schemaFor(client: pg.ClientBase, url: string): Promise<string> {
  if (!/[?&]options=[^&]*search_path/i.test(url)) return DEFAULT_SCHEMA;
  const { rows } = await client.query<{ name: string | null }>('SELECT current_schema() AS name');
  const name = rows[0]?.name ?? 'public';
  if (name === 'public') return DEFAULT_SCHEMA;
  return `${DEFAULT_SCHEMA}_${name.replace(/\W/g, '_')}`.slice(0, LONGEST_NAME);
}

/** Brings BullMQ's schema up to date, asking for no more privileges than that takes. Returns its quoted name. */
export async function installSchema(client: pg.ClientBase, schema: string): Promise<string> {
  const quoted = quoteSchemaName(schema);
  const { rows } = await client.query<{ role: string; present: boolean }>(
    'SELECT quote_ident(current_user) AS role, to_regnamespace($1) IS NOT NULL AS present',
    [quoted],
  );
  const { role, present } = rows[0] ?? { role: 'ROLE', present: false };
  try {
    if ((await versionOf(client, schema)) >= LATEST_SCHEMA_VERSION) return quoted;
    // Postgres refuses even `CREATE SCHEMA IF NOT EXISTS` to a role that may not create one.
    const query = (text: string, values: readonly unknown[] = []): Promise<pg.QueryResult> =>
      client.query(present && text.startsWith('CREATE SCHEMA') ? '' : text, [...values]);
    await runMigrations({ query }, schema);
    return quoted;
  } catch (error) {
    if (!(error instanceof Error && 'code' in error && error.code === '42501')) throw error;
    const remedy = present
      ? `Make ${role} the owner of the schema ${quoted} and of all that is in it`
      : `Have an administrator run: CREATE SCHEMA ${quoted} AUTHORIZATION ${role}`;
    throw new Error(`${error.message}. ${remedy}. Or set REDIS_URL, to keep the queues in Redis`, {
      cause: error,
    });
  }
}

function versionOf(client: pg.ClientBase, schema: string): Promise<number> {
  return assertSchemaCompatibility(client, schema).catch((error: unknown) =>
    error instanceof SchemaMigrationRequiredError ? 0 : Promise.reject(error),
  );
}
