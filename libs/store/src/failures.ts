/** The SQLSTATE or system code of an error from the driver, or from TypeORM around it. */
export function codeOf(error: unknown): string {
  return typeof error === 'object' && error !== null && 'code' in error ? String(error.code) : '';
}

/** The database refused the data itself, so the statement surely wrote nothing. */
export const isDataError = (error: unknown): boolean => /^(22|23|54)...$/.test(codeOf(error));

/** A pooler has changed the session under a prepared statement, which therefore did not run. */
export const isPreparedElsewhere = (error: unknown): boolean => /^(26000|42P05)$/.test(codeOf(error));

/** A broken connection, no resources, a shutdown, a standby after a failover, or one of the server's timeouts. */
const OUTAGE_STATE = /^((08|53|57)...|25006|25P03|55P03)$/;

const NETWORK_CODES = new Set([
  'EADDRNOTAVAIL',
  'EAI_AGAIN',
  'ECONNABORTED',
  'ECONNREFUSED',
  'ECONNRESET',
  'EHOSTDOWN',
  'EHOSTUNREACH',
  'ENETDOWN',
  'ENETUNREACH',
  'ENOTFOUND',
  'EPIPE',
  'ETIMEDOUT',
]);

/** The driver gives these no code. */
const DRIVER_MESSAGE =
  /^(Connection terminated|Client has encountered a connection error|Query read timeout|timeout (expired|exceeded when trying to connect))/;

/** The database is out of reach, overloaded or shutting down, so a later try may work. */
export function isOutage(error: unknown): boolean {
  const code = codeOf(error);
  if (OUTAGE_STATE.test(code) || NETWORK_CODES.has(code)) return true;
  if (!(error instanceof Error)) return false;
  // A Unix socket that is gone gives ENOENT, as a missing file does.
  return ('syscall' in error && error.syscall === 'connect') || DRIVER_MESSAGE.test(error.message);
}

/** By a pattern for the error's code, a space and its message. */
const REMEDIES: readonly (readonly [RegExp, string])[] = [
  [
    /^42501 permission denied for schema/,
    'Grant the role USAGE and CREATE on that schema, or run "nertz migrate" as a role that has them',
  ],
  [
    /^42501 /,
    'Connect as the owner of the tables, or have the owner run "nertz migrate" and grant this role their use',
  ],
  [/^3F000 /, 'Create the schema that search_path names, and grant the role USAGE and CREATE on it'],
  [
    /unsupported startup parameter/,
    'The pooler cannot pass that on. Take it out of the URL and PGOPTIONS, and set it with ALTER ROLE … SET',
  ],
  [/statement pooling/, "Set the pooler's pool_mode to transaction or session"],
  [
    /^ERR_TLS_CERT_ALTNAME_INVALID /,
    'Use the host name that is in the certificate, or sslmode=verify-ca with an sslrootcert',
  ],
  [
    /^(\w*SELF_SIGNED_CERT\w*|UNABLE_TO_(GET_ISSUER|VERIFY_LEAF)\w*) /,
    "Set sslrootcert to the certificate file of the authority that signed the server's",
  ],
  [/does not support SSL/, 'Turn ssl on at the server, or use sslmode=prefer'],
];

/** What an operator can do about an error that comes of how the database is set up. */
export function remedyFor(error: unknown): string | null {
  const text = `${codeOf(error)} ${error instanceof Error ? error.message : ''}`;
  return REMEDIES.find(([pattern]) => pattern.test(text))?.[1] ?? null;
}
