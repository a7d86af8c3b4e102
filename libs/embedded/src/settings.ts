/** The settings in which a session differs from the defaults, by lower-case name. */
export type Settings = Map<string, string>;

/** Postgres reports every change to these, so a client's SET can follow it from turn to turn. */
export const FOLLOWED = new Set([
  'application_name',
  'datestyle',
  'default_transaction_read_only',
  'intervalstyle',
  'search_path',
  'timezone',
]);

/** Reads a startup packet's parameters, and the `-c name=value` and `--name=value` in its options. */
export function startupSettings(parameters: Map<string, string>): Settings {
  const settings: Settings = new Map();
  for (const [word] of (parameters.get('options') ?? '').matchAll(/(?:\\.|\S)+/g)) {
    const [, name, value] = /^(?:-c|--)?([^=]+)=(.*)$/.exec(word.replace(/\\(.)/g, '$1')) ?? [];
    const setting = name?.toLowerCase().replaceAll('-', '_');
    // A timeout cannot interrupt a query here, and one that ends the session would end everyone's.
    if (setting && value !== undefined && !setting.endsWith('_timeout')) settings.set(setting, value);
  }
  for (const [name, value] of parameters) {
    if (FOLLOWED.has(name.toLowerCase())) settings.set(name.toLowerCase(), value);
  }
  return settings;
}

/** The SQL that takes the session from one client's settings to another's, or null if they agree. */
export function switchSql(from: Settings, to: Settings): string | null {
  const calls = [...new Set([...from.keys(), ...to.keys()])]
    .filter((name) => from.get(name) !== to.get(name))
    .map((name) => `pg_catalog.set_config(${literal(name)}, ${literal(to.get(name))}, false)`);
  return calls.length > 0 ? `SELECT ${calls.join(', ')}` : null;
}

// set_config takes NULL to mean the default.
function literal(text: string | undefined): string {
  return text === undefined ? 'NULL' : `E'${text.replace(/['\\]/g, '$&$&')}'`;
}
