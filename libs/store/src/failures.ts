/** The SQLSTATE or system code of an error from the driver, or from TypeORM around it. */
export function codeOf(error: unknown): string {
  return typeof error === 'object' && error !== null && 'code' in error ? String(error.code) : '';
}

/** The database refused the data itself, so the statement surely wrote nothing. */
export const isDataError = (error: unknown): boolean => /^(22|23|54)...$/.test(codeOf(error));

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
